=== entities stamp a map through a curve, and maps mix
variables: {power: {type: float, default: 1}}
maps:
  threat: {size: [21, 21], every: 0, sources: {tag: enemy, radius: 4, strength: power, where: power < 9}}
  worst: {size: [21, 21], every: 0, blend: max, sources: {tag: enemy, radius: 4, strength: power}}
  safety: {size: [10, 10], cell: 2, every: 0, mix: {threat: -2}, sources: {tag: fort, radius: 2, falloff: [[0, 1]]}}
entities:
  orc: {tags: [enemy]}
  troll: {tags: [enemy], position: [2, 5, 0], state: {power: 2}}
  keep: {tags: [fort], position: [-3, 0, -3]}
> skip 0.25
> sample threat 0 0 1 0 2 0 -3 0 -4 0 -3.5 0 -3 -3
2.000 2.250 2.500 0.250 0.000 0.125 0.000
> sample worst 0 0 1 0 -3 0
1.000 1.500 0.250
> sample safety -3 -3 -1 -3 -1 -1 6 0
0.854 -0.189 -1.689 0.000
> set troll.power 9
> skip 0.25
> sample threat 0 0 2 0
1.000 0.500

=== a map rises at once, fades by its half-life, and keeps what it held through an edit
maps: {scent: {size: [9, 9], half_life: 1, every: 0.5, sources: {tag: fox, radius: 2}}}
entities: {fox: {tags: [fox]}}
> skip 0.25
> set fox.position 3 0 0
> sample scent 0 0 3 0
1.000 0.000
> skip 0.25
> sample scent 0 0 3 0
1.000 0.000
> skip 0.75
> sample scent 0 0 3 0
0.500 1.000
> edit size: [9, 9] => size: [15, 15]
maps: `scent` has changed
> skip 1
> sample scent 0 0 3 0
0.297 1.000

=== the safest spot near an agent is an ordinary option
maps: {threat: {size: [41, 41], sources: {tag: enemy, radius: 20}}}
actions:
  retreat:
    params: {spot: {around: self, radius: 4, spacing: 2}}
    considerations: [{input: "influence(threat, spot)", curve: inverse}]
    rescore: false
    inertia: 9
    do: [{move_to: {to: spot, within: 0}}]
agents: {a: {speed: 4, actions: [retreat]}}
entities: {ana: {agent: a}, orc: {tags: [enemy], position: [0, 0, -3]}}
> run 1.25
0 ana starts retreat([0, 0, 4])
1 ana stops retreat([0, 0, 4]): succeeded
1 ana starts retreat([0, 0, 8])

=== a planner prices points around its target by a map
variables: {hit: bool}
maps: {threat: {size: [41, 41], sources: {tag: tower, radius: 10, strength: 10}}}
actions:
  approach:
    target: {tag: enemy}
    params: {spot: {around: target, radius: 3, spacing: 3}}
    requires: ["distance(spot, target) >= 1"]
    cost: 1 + influence(threat, spot)
    expects: [position = spot]
    do: [{move_to: {to: spot, within: 0}}]
  strike: {requires: ["distance(self, orc) <= 3", "influence(threat, self) < 3"], effects: [hit = true]}
goals: {win: {conditions: [hit]}}
agents: {a: {speed: 100, actions: [approach, strike], goals: [win]}}
entities: {ana: {agent: a}, orc: {tags: [enemy], position: [9, 0, 0]}, post: {tags: [tower], position: [9, 0, -5]}}
> run 0.5
0 ana plans win: approach(orc, [9, 0, 3]), strike
0 ana starts approach(orc, [9, 0, 3])
0.25 ana stops approach(orc, [9, 0, 3]): succeeded
0.25 ana starts strike
0.25 ana stops strike: succeeded
0.25 ana leaves win: succeeded
