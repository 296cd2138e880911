# A stockpile gives only what it holds. Everyone plans on the same goods, so `while` makes sure that
# of two who reach for the last one, only the first gets it. The other plans again.
actions:
  take_log:
    params: {place: {tag: stockpile}}
    cost: 1
    requires: ['distance(self, place) <= 0.5']
    while: [place.log >= 1]
    effects: [place.log -= 1, log += 1]
    do: [{wait: 1}]
  take_plank:
    params: {place: {tag: stockpile}}
    cost: 1
    requires: ['distance(self, place) <= 0.5']
    while: [place.plank >= 1]
    effects: [place.plank -= 1, plank += 1]
    do: [{wait: 1}]
  take_charcoal:
    params: {place: {tag: stockpile}}
    cost: 1
    requires: ['distance(self, place) <= 0.5']
    while: [place.charcoal >= 1]
    effects: [place.charcoal -= 1, charcoal += 1]
    do: [{wait: 1}]
  take_iron_ingot:
    params: {place: {tag: stockpile}}
    cost: 1
    requires: ['distance(self, place) <= 0.5']
    while: [place.iron_ingot >= 1]
    effects: [place.iron_ingot -= 1, iron_ingot += 1]
    do: [{wait: 1}]
  take_tin_ingot:
    params: {place: {tag: stockpile}}
    cost: 1
    requires: ['distance(self, place) <= 0.5']
    while: [place.tin_ingot >= 1]
    effects: [place.tin_ingot -= 1, tin_ingot += 1]
    do: [{wait: 1}]
  take_hide:
    params: {place: {tag: stockpile}}
    cost: 1
    requires: ['distance(self, place) <= 0.5']
    while: [place.hide >= 1]
    effects: [place.hide -= 1, hide += 1]
    do: [{wait: 1}]
