# Whatever is soaked, boiled or mixed.
actions:
  leach_potash:
    params: {place: {tag: vat}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', pot >= 1, ash >= 2, water >= 1]
    effects: [ash -= 2, water -= 1, potash += 1]
    do: [{wait: 3}]
  steep_dye:
    params: {place: {tag: vat}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', woad >= 3, potash >= 1, water >= 1]
    effects: [woad -= 3, potash -= 1, water -= 1, dye += 2]
    do: [{wait: 4}]
  dye_cloth:
    params: {place: {tag: vat}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', cloth >= 1, dye >= 1]
    effects: [cloth -= 1, dye -= 1, blue_cloth += 1]
    do: [{wait: 3}]
  tan_hide:
    params: {place: {tag: vat}}
    cost: 8
    requires: ['distance(self, place) <= 0.5', hide >= 1, bark >= 2, water >= 1]
    effects: [hide -= 1, bark -= 2, water -= 1, leather += 2]
    do: [{wait: 8}]
  boil_varnish:
    params: {place: {tag: vat}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', pot >= 1, resin >= 2, wax >= 1]
    effects: [resin -= 2, wax -= 1, varnish += 2]
    do: [{wait: 4}]
  mix_mortar:
    params: {place: {tag: vat}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', lime >= 1, sand >= 2, water >= 1]
    effects: [lime -= 1, sand -= 2, water -= 1, mortar += 4]
    do: [{wait: 3}]
