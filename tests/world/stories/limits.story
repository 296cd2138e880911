=== an option with too many combinations is left out, and that is logged once
variables: {n: int}
actions:
  pick: {params: {a: {range: [0, 400]}, b: {range: [0, 400]}}, effects: n = a + b}
  idle: {priority: 0.1, do: {wait: 9}}
agents: {a: {think_every: 0.75, actions: [pick, idle]}}
entities: {ana: {agent: a}}
> run 1
log: test.yaml:3:3: `pick` is left out: it has more than 100000 parameter combinations (first for ana)
0 ana starts idle

=== a spawn at a position that is not finite goes to the origin
variables: {zero: float}
actions: {lay: {cooldown: 9, do: {spawn: {name: egg, position: "vec3(1 / zero, 2, 3)"}}}}
agents: {a: {actions: [lay]}}
entities: {ana: {agent: a}}
> run 0.25
log: test.yaml:2:42: the position is not finite, so it is the origin (first for egg)
0 ana starts lay
0 egg appears
0 ana stops lay: succeeded
> show egg.position
[0, 0, 0]

=== a step that would spawn more than a world holds fails
variables: {n: {type: int, default: 2000000000}}
actions: {lay: {cooldown: 9, do: {spawn: {count: n}}}}
agents: {a: {actions: [lay]}}
entities: {ana: {agent: a}}
> run 0.25
log: test.yaml:2:35: `spawn` fails: 2000000000 more entities would be too many: a world holds fewer than 16777216 (first for ana)
0 ana starts lay
0 ana stops lay: failed, as `spawn` is refused

=== an action whose effect would divide by zero is not picked
variables: {n: int, share: float, whole: {type: int, default: 6}}
actions:
  split: {cooldown: 9, effects: share = 1 / n}
  cut: {cooldown: 9, priority: 0.5, effects: whole /= n}
agents: {a: {actions: [split, cut]}}
entities: {ana: {agent: a}}
> run 0.25
> set ana.n 2
> run 1
0.25 ana starts split
0.25 ana stops split: succeeded
0.5 ana starts cut
0.5 ana stops cut: succeeded
> show ana.share ana.whole
0.5 3

=== a count is cut toward zero, and is 0 if it is not finite
variables: {zero: float}
actions: {lay: {cooldown: 9, do: [{spawn: {count: 2.9 + zero}}, {spawn: {count: 1 / zero}}]}}
agents: {a: {actions: [lay]}}
entities: {ana: {agent: a}}
> run 0.25
0 ana starts lay
0 entity#2 appears
0 entity#3 appears
0 ana stops lay: succeeded
