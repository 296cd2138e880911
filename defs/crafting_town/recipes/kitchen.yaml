# Bread, ale and candles.
actions:
  grind_flour:
    params: {place: {tag: kitchen}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', barley >= 2]
    effects: [barley -= 2, flour += 2, bran += 1]
    do: [{wait: 3}]
  knead_dough:
    params: {place: {tag: kitchen}}
    cost: 2
    requires: ['distance(self, place) <= 0.5', flour >= 2, water >= 1, salt >= 1]
    effects: [flour -= 2, water -= 1, salt -= 1, dough += 2]
    do: [{wait: 2}]
  bake_bread:
    params: {place: {tag: kitchen}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', dough >= 2, log >= 1]
    effects: [dough -= 2, log -= 1, bread += 4, ash += 1]
    do: [{wait: 6}]
  sprout_malt:
    params: {place: {tag: kitchen}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', barley >= 3, water >= 1]
    effects: [barley -= 3, water -= 1, malt += 2]
    do: [{wait: 4}]
  brew_ale:
    params: {place: {tag: kitchen}}
    cost: 8
    requires: ['distance(self, place) <= 0.5', pot >= 1, malt >= 2, water >= 2, honey >= 1]
    effects: [malt -= 2, water -= 2, honey -= 1, ale += 4]
    do: [{wait: 8}]
  fill_cask:
    params: {place: {tag: kitchen}}
    cost: 2
    requires: ['distance(self, place) <= 0.5', ale >= 4, barrel >= 1]
    effects: [ale -= 4, barrel -= 1, cask += 1]
    do: [{wait: 2}]
  press_honeycomb:
    params: {place: {tag: kitchen}}
    cost: 2
    requires: ['distance(self, place) <= 0.5', honeycomb >= 1]
    effects: [honeycomb -= 1, honey += 1, wax += 2]
    do: [{wait: 2}]
  dip_candles:
    params: {place: {tag: kitchen}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', wax >= 1, thread >= 1]
    effects: [wax -= 1, thread -= 1, candle += 2]
    do: [{wait: 3}]
