# Spinning, weaving and sewing.
actions:
  spin_thread:
    params: {place: {tag: loom}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', flax >= 2]
    effects: [flax -= 2, thread += 3]
    do: [{wait: 3}]
  spin_yarn:
    params: {place: {tag: loom}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', wool >= 2]
    effects: [wool -= 2, yarn += 3]
    do: [{wait: 3}]
  weave_linen:
    params: {place: {tag: loom}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', thread >= 3]
    effects: [thread -= 3, linen += 1]
    do: [{wait: 4}]
  weave_cloth:
    params: {place: {tag: loom}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', yarn >= 4]
    effects: [yarn -= 4, cloth += 1]
    do: [{wait: 4}]
  sew_sail:
    params: {place: {tag: loom}}
    cost: 8
    requires: ['distance(self, place) <= 0.5', needle >= 1, linen >= 3, rope >= 1, thread >= 1,
               tar >= 1]
    effects: [linen -= 3, rope -= 1, thread -= 1, tar -= 1, sail += 1]
    do: [{wait: 8}]
  sew_cloak:
    params: {place: {tag: loom}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', needle >= 1, blue_cloth >= 2, thread >= 1]
    effects: [blue_cloth -= 2, thread -= 1, cloak += 1]
    do: [{wait: 6}]
