# The market never runs out. Tin and hides can only be bought or taken from a stockpile, so a crafter
# with an empty purse may have to make something to sell.
actions:
  buy_tin:
    params: {place: {tag: market}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', coin >= 6]
    effects: [coin -= 6, tin_ingot += 1]
    do: [{wait: 1}]
  buy_hide:
    params: {place: {tag: market}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', coin >= 5]
    effects: [coin -= 5, hide += 1]
    do: [{wait: 1}]
  buy_salt:
    params: {place: {tag: market}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', coin >= 2]
    effects: [coin -= 2, salt += 3]
    do: [{wait: 1}]
  buy_iron:
    params: {place: {tag: market}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', coin >= 14]
    effects: [coin -= 14, iron_ingot += 1]
    do: [{wait: 1}]
  buy_needle:
    params: {place: {tag: market}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', coin >= 9]
    effects: [coin -= 9, needle += 1]
    do: [{wait: 1}]
  sell_basket:
    params: {place: {tag: market}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', basket >= 1]
    effects: [basket -= 1, coin += 3]
    do: [{wait: 1}]
  sell_planks:
    params: {place: {tag: market}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', plank >= 4]
    effects: [plank -= 4, coin += 4]
    do: [{wait: 1}]
  sell_honey:
    params: {place: {tag: market}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', honey >= 1]
    effects: [honey -= 1, coin += 3]
    do: [{wait: 1}]
  sell_bran:
    params: {place: {tag: market}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', bran >= 2]
    effects: [bran -= 2, coin += 1]
    do: [{wait: 1}]
  sell_iron:
    params: {place: {tag: market}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', iron_ingot >= 1]
    effects: [iron_ingot -= 1, coin += 8]
    do: [{wait: 1}]
