# Work at a forge. Smelting leaves slag, which still holds some iron.
actions:
  smelt_copper:
    params: {place: {tag: forge}}
    cost: 5
    requires: ['distance(self, place) <= 0.5', copper_ore >= 2, charcoal >= 1]
    effects: [copper_ore -= 2, charcoal -= 1, copper_ingot += 1, slag += 1]
    do: [{wait: 5}]
  smelt_iron:
    params: {place: {tag: forge}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', iron_ore >= 2, charcoal >= 2]
    effects: [iron_ore -= 2, charcoal -= 2, iron_ingot += 1, slag += 1]
    do: [{wait: 6}]
  smelt_iron_with_lime:
    params: {place: {tag: forge}}
    cost: 8
    requires: ['distance(self, place) <= 0.5', iron_ore >= 3, charcoal >= 2, lime >= 1]
    effects: [iron_ore -= 3, charcoal -= 2, lime -= 1, iron_ingot += 2, slag += 1]
    do: [{wait: 8}]
  resmelt_slag:
    params: {place: {tag: forge}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', slag >= 3, charcoal >= 1]
    effects: [slag -= 3, charcoal -= 1, iron_nugget += 2]
    do: [{wait: 4}]
  alloy_bronze:
    params: {place: {tag: forge}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', crucible >= 1, copper_ingot >= 2, tin_ingot >= 1,
               charcoal >= 1]
    effects: [copper_ingot -= 2, tin_ingot -= 1, charcoal -= 1, bronze_ingot += 3]
    do: [{wait: 6}]
  bake_steel:
    params: {place: {tag: forge}}
    cost: 8
    requires: ['distance(self, place) <= 0.5', crucible >= 1, iron_ingot >= 1, charcoal >= 2]
    effects: [iron_ingot -= 1, charcoal -= 2, steel_ingot += 1]
    do: [{wait: 8}]

  # These two go round in a circle.
  cut_nuggets:
    params: {place: {tag: forge}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', hammer >= 1, iron_ingot >= 1]
    effects: [iron_ingot -= 1, iron_nugget += 4]
    do: [{wait: 1}]
  weld_nuggets:
    params: {place: {tag: forge}}
    cost: 2
    requires: ['distance(self, place) <= 0.5', iron_nugget >= 4]
    effects: [iron_nugget -= 4, iron_ingot += 1]
    do: [{wait: 2}]

  # Tools.
  forge_hammer:
    params: {place: {tag: forge}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', mallet >= 1, iron_ingot >= 1, pole >= 1]
    effects: [iron_ingot -= 1, pole -= 1, hammer += 1]
    do: [{wait: 6}]
  forge_axe:
    params: {place: {tag: forge}}
    cost: 5
    requires: ['distance(self, place) <= 0.5', hammer >= 1, iron_ingot >= 1, pole >= 1]
    effects: [iron_ingot -= 1, pole -= 1, axe += 1]
    do: [{wait: 5}]
  cast_axe:
    params: {place: {tag: forge}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', crucible >= 1, bronze_ingot >= 1, pole >= 1]
    effects: [bronze_ingot -= 1, pole -= 1, axe += 1]
    do: [{wait: 4}]
  forge_saw:
    params: {place: {tag: forge}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', hammer >= 1, iron_ingot >= 1, pole >= 1]
    effects: [iron_ingot -= 1, pole -= 1, saw += 1]
    do: [{wait: 6}]
  forge_sickle:
    params: {place: {tag: forge}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', hammer >= 1, iron_nugget >= 3, pole >= 1]
    effects: [iron_nugget -= 3, pole -= 1, sickle += 1]
    do: [{wait: 4}]
  forge_shears:
    params: {place: {tag: forge}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', hammer >= 1, iron_nugget >= 3]
    effects: [iron_nugget -= 3, shears += 1]
    do: [{wait: 4}]
  forge_needle:
    params: {place: {tag: forge}}
    cost: 2
    requires: ['distance(self, place) <= 0.5', hammer >= 1, iron_nugget >= 1]
    effects: [iron_nugget -= 1, needle += 1]
    do: [{wait: 2}]
  forge_blowpipe:
    params: {place: {tag: forge}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', hammer >= 1, iron_ingot >= 1]
    effects: [iron_ingot -= 1, blowpipe += 1]
    do: [{wait: 4}]
  forge_file:
    params: {place: {tag: forge}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', hammer >= 1, steel_ingot >= 1]
    effects: [steel_ingot -= 1, file += 1]
    do: [{wait: 6}]

  # Parts.
  forge_nails:
    params: {place: {tag: forge}}
    cost: 2
    requires: ['distance(self, place) <= 0.5', hammer >= 1, iron_nugget >= 1]
    effects: [iron_nugget -= 1, nail += 4]
    do: [{wait: 2}]
  forge_hinge:
    params: {place: {tag: forge}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', hammer >= 1, iron_nugget >= 2]
    effects: [iron_nugget -= 2, hinge += 1]
    do: [{wait: 3}]
  bend_hoops:
    params: {place: {tag: forge}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', hammer >= 1, iron_ingot >= 1]
    effects: [iron_ingot -= 1, hoop += 2]
    do: [{wait: 4}]
  draw_wire:
    params: {place: {tag: forge}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', hammer >= 1, copper_ingot >= 1]
    effects: [copper_ingot -= 1, wire += 3]
    do: [{wait: 3}]
  wind_springs:
    params: {place: {tag: forge}}
    cost: 5
    requires: ['distance(self, place) <= 0.5', hammer >= 1, steel_ingot >= 1]
    effects: [steel_ingot -= 1, spring += 2]
    do: [{wait: 5}]
  roll_tube:
    params: {place: {tag: forge}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', hammer >= 1, bronze_ingot >= 1]
    effects: [bronze_ingot -= 1, tube += 1]
    do: [{wait: 4}]
  cut_gears:
    params: {place: {tag: forge}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', file >= 1, bronze_ingot >= 1]
    effects: [bronze_ingot -= 1, gear += 2]
    do: [{wait: 6}]
  cast_bell:
    params: {place: {tag: forge}}
    cost: 10
    requires: ['distance(self, place) <= 0.5', crucible >= 1, bronze_ingot >= 3, mould >= 1,
               rope >= 1]
    effects: [bronze_ingot -= 3, mould -= 1, rope -= 1, bell += 1]
    do: [{wait: 10}]
