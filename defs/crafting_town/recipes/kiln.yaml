# Work at a kiln: fuel, pottery and glass.
actions:
  burn_charcoal:
    params: {place: {tag: kiln}}
    cost: 5
    requires: ['distance(self, place) <= 0.5', log >= 2]
    effects: [log -= 2, charcoal += 4, ash += 1]
    do: [{wait: 5}]
  char_sawdust:
    params: {place: {tag: kiln}}
    cost: 2
    requires: ['distance(self, place) <= 0.5', sawdust >= 3]
    effects: [sawdust -= 3, charcoal += 1]
    do: [{wait: 2}]
  distil_tar:
    params: {place: {tag: kiln}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', pot >= 1, log >= 2, resin >= 1]
    effects: [log -= 2, resin -= 1, tar += 2, charcoal += 2]
    do: [{wait: 6}]
  burn_kelp:
    params: {place: {tag: kiln}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', kelp >= 3]
    effects: [kelp -= 3, ash += 2]
    do: [{wait: 3}]
  burn_lime:
    params: {place: {tag: kiln}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', limestone >= 2, charcoal >= 1]
    effects: [limestone -= 2, charcoal -= 1, lime += 2]
    do: [{wait: 4}]
  fire_bricks:
    params: {place: {tag: kiln}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', clay >= 3, sand >= 1, charcoal >= 1]
    effects: [clay -= 3, sand -= 1, charcoal -= 1, brick += 6]
    do: [{wait: 6}]
  fire_pot:
    params: {place: {tag: kiln}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', clay >= 2, charcoal >= 1]
    effects: [clay -= 2, charcoal -= 1, pot += 1]
    do: [{wait: 4}]
  fire_crucible:
    params: {place: {tag: kiln}}
    cost: 5
    requires: ['distance(self, place) <= 0.5', clay >= 2, sand >= 1, charcoal >= 1]
    effects: [clay -= 2, sand -= 1, charcoal -= 1, crucible += 1]
    do: [{wait: 5}]
  fire_mould:
    params: {place: {tag: kiln}}
    cost: 5
    requires: ['distance(self, place) <= 0.5', clay >= 2, wax >= 1, charcoal >= 1]
    effects: [clay -= 2, wax -= 1, charcoal -= 1, mould += 1]
    do: [{wait: 5}]
  melt_glass:
    params: {place: {tag: kiln}}
    cost: 8
    requires: ['distance(self, place) <= 0.5', crucible >= 1, sand >= 3, potash >= 1, lime >= 1,
               charcoal >= 1]
    effects: [sand -= 3, potash -= 1, lime -= 1, charcoal -= 1, glass += 3]
    do: [{wait: 8}]
  blow_panes:
    params: {place: {tag: kiln}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', blowpipe >= 1, glass >= 1]
    effects: [glass -= 1, pane += 2]
    do: [{wait: 4}]
