# Raw materials. The sites never run out, and the right tool gives more in less time.
actions:
  drag_log:
    params: {place: {tag: grove}}
    cost: 8
    requires: ['distance(self, place) <= 0.5']
    effects: [log += 1]
    do: [{wait: 8}]
  fell_tree:
    params: {place: {tag: grove}}
    cost: 5
    requires: ['distance(self, place) <= 0.5', axe >= 1]
    effects: [log += 3, bark += 1]
    do: [{wait: 5}]
  tap_resin:
    params: {place: {tag: grove}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', knife >= 1]
    effects: [resin += 2]
    do: [{wait: 4}]
  cut_reeds:
    params: {place: {tag: marsh}}
    cost: 2
    requires: ['distance(self, place) <= 0.5']
    effects: [reed += 3]
    do: [{wait: 2}]
  dig_clay:
    params: {place: {tag: marsh}}
    cost: 3
    requires: ['distance(self, place) <= 0.5']
    effects: [clay += 2]
    do: [{wait: 3}]
  pan_bog_iron:
    params: {place: {tag: marsh}}
    cost: 9
    requires: ['distance(self, place) <= 0.5']
    effects: [iron_ore += 1]
    do: [{wait: 9}]
  draw_water:
    params: {place: {tag: well}}
    cost: 1
    requires: ['distance(self, place) <= 0.5']
    effects: [water += 2]
    do: [{wait: 1}]
  find_flint:
    params: {place: {tag: quarry}}
    cost: 3
    requires: ['distance(self, place) <= 0.5']
    effects: [flint += 1]
    do: [{wait: 3}]
  break_limestone:
    params: {place: {tag: quarry}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', pick >= 1]
    effects: [limestone += 2, flint += 1]
    do: [{wait: 4}]
  mine_copper:
    params: {place: {tag: mine}}
    cost: 5
    requires: ['distance(self, place) <= 0.5', pick >= 1]
    effects: [copper_ore += 2]
    do: [{wait: 5}]
  mine_iron:
    params: {place: {tag: mine}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', pick >= 1]
    effects: [iron_ore += 2]
    do: [{wait: 6}]
  scoop_sand:
    params: {place: {tag: shore}}
    cost: 2
    requires: ['distance(self, place) <= 0.5']
    effects: [sand += 3]
    do: [{wait: 2}]
  gather_kelp:
    params: {place: {tag: shore}}
    cost: 3
    requires: ['distance(self, place) <= 0.5']
    effects: [kelp += 2]
    do: [{wait: 3}]
  rake_salt:
    params: {place: {tag: shore}}
    cost: 8
    requires: ['distance(self, place) <= 0.5']
    effects: [salt += 1]
    do: [{wait: 8}]
  pull_flax:
    params: {place: {tag: field}}
    cost: 3
    requires: ['distance(self, place) <= 0.5']
    effects: [flax += 2]
    do: [{wait: 3}]
  pick_woad:
    params: {place: {tag: field}}
    cost: 2
    requires: ['distance(self, place) <= 0.5']
    effects: [woad += 2]
    do: [{wait: 2}]
  glean_barley:
    params: {place: {tag: field}}
    cost: 4
    requires: ['distance(self, place) <= 0.5']
    effects: [barley += 1]
    do: [{wait: 4}]
  reap_barley:
    params: {place: {tag: field}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', sickle >= 1]
    effects: [barley += 4, straw += 2]
    do: [{wait: 4}]
  pluck_wool:
    params: {place: {tag: pasture}}
    cost: 7
    requires: ['distance(self, place) <= 0.5']
    effects: [wool += 1]
    do: [{wait: 7}]
  shear_sheep:
    params: {place: {tag: pasture}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', shears >= 1]
    effects: [wool += 4]
    do: [{wait: 4}]
  cut_honeycomb:
    params: {place: {tag: pasture}}
    cost: 5
    requires: ['distance(self, place) <= 0.5', knife >= 1]
    effects: [honeycomb += 1]
    do: [{wait: 5}]
