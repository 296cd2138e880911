=== an action that keeps failing grows dearer, within its bound, and recovers
variables: {across: bool, flooded: {type: bool, shared: true, default: true}}
actions:
  ford: {cost: 1, retry_after: 0, learn: {max: 3, half_life: 4}, effects: [across = true], do: [{check: not flooded}]}
  bridge: {cost: 2.5, effects: [across = true]}
goals: {cross: {conditions: [across]}}
agents: {a: {actions: [ford, bridge], goals: [cross]}}
entities: {ana: {agent: a}}
> run 1
0 ana plans cross: ford
0 ana starts ford
0 ana stops ford: failed, as `not flooded` is false
0 ana learns ford x2.00: failed
0.25 ana plans cross: ford
0.25 ana starts ford
0.25 ana stops ford: failed, as `not flooded` is false
0.25 ana learns ford x3.00: failed
0.5 ana plans cross: bridge
0.5 ana starts bridge
0.5 ana stops bridge: succeeded
0.5 ana leaves cross: succeeded
> set flooded false
> set ana.across false
> run 0.25
1 ana plans cross: bridge
1 ana starts bridge
1 ana stops bridge: succeeded
1 ana leaves cross: succeeded
> skip 4
> set ana.across false
> run 0.25
5.25 ana plans cross: ford
5.25 ana starts ford
5.25 ana stops ford: succeeded
5.25 ana learns ford x1.00: succeeded
5.25 ana leaves cross: succeeded

=== a lesson is kept for each target, and divides an option's score
variables: {open: bool}
actions:
  enter:
    target: {tag: door}
    priority: 2 - distance(self, target)
    retry_after: 0
    learn: {per_target: true, half_life: .inf}
    do: [{check: target.open}, {wait: 99}]
agents: {a: {think_every: 0, actions: [enter]}}
entities: {ana: {agent: a}, back: {tags: [door], position: [1.25, 0, 0], state: {open: true}}, front: {tags: [door]}}
> run 1
0 ana starts enter(front)
0 ana stops enter(front): failed, as `target.open` is false
0 ana learns enter with front x2.00: failed
0.25 ana starts enter(front)
0.25 ana stops enter(front): failed, as `target.open` is false
0.25 ana learns enter with front x4.00: failed
0.5 ana starts enter(back)

=== a type learns as one, and onlookers learn by their trust
variables: {bold: bool, fear: float}
sensors: {sight: {radius: 5, every: 0}}
actions:
  leap: {requires: [bold], retry_after: 99, learn: {by: type, half_life: .inf}, while: [false]}
  reckon: {priority: 0.01, cooldown: 0.5, effects: [fear = learned(leap)]}
agents:
  goat: {actions: [leap, reckon]}
  sheep: {sensors: [sight], actions: [{leap: {learn: {from: sight, trust: 0.5, half_life: .inf}}}, reckon]}
entities:
  g1: {agent: goat, state: {bold: true}}
  g2: {agent: goat, position: [50, 0, 0]}
  s1: {agent: sheep}
  s2: {agent: sheep, position: [50, 0, 0]}
> skip 1
> show g1.fear g2.fear s1.fear s2.fear
2 2 1.5 1

=== a cheap good goal beats a dear better one, until the dear one gets cheap
variables: {snacked: bool, dined: bool, queue: {type: float, shared: true, default: 40}}
actions:
  snack: {cost: 2, effects: [snacked = true], do: [{wait: 99}]}
  dine: {cost: queue, effects: [dined = true], do: [{wait: 99}]}
considerations: {cheap: {input: plan_cost(), bookends: [0, 50], curve: inverse}}
goals:
  nibble: {conditions: [snacked], considerations: [cheap]}
  feast: {priority: 2, conditions: [dined], considerations: [cheap]}
agents: {a: {actions: [snack, dine], goals: [nibble, feast]}}
entities: {ana: {agent: a}}
> run 3
0 ana plans nibble: snack
0 ana starts snack
> set queue 10
> run 2
3 ana stops snack: interrupted
3 ana leaves nibble: interrupted
3 ana plans feast: dine
3 ana starts dine
> set queue 45
> run 3

=== an onlooker learns once by two sensors, and only within their reach
variables: {bold: bool}
sensors: {sight: {radius: 5, every: 99}, smell: {radius: 5, every: 99}}
actions: {leap: {requires: [bold], retry_after: 99, learn: {from: [sight, smell]}, while: [false]}}
agents: {goat: {sensors: [sight, smell], actions: [leap]}}
entities: {g1: {agent: goat}, g2: {agent: goat, position: [-4, 0, 0]}, g3: {agent: goat}, g4: {agent: goat}}
> skip 0.25
> set g3.position 6 0 0
> set g1.bold true
> run 0.5
0.25 g1 starts leap
0.25 g1 stops leap: failed, as `false` is false
0.25 g1 learns leap x2.00: failed
0.5 g2 learns leap x2.00: failed, as from another agent
0.5 g4 learns leap x2.00: failed, as from another agent

=== a type learns once from a member that does not outlive the lesson
sensors: {sight: {radius: 5}}
variables: {is_bold: bool}
actions:
  charge: {requires: [is_bold], learn: {by: type, on_success: 0.5, min: 0.1, from: sight}, do: [{despawn: self}]}
agents: {bee: {sensors: [sight], actions: [charge]}}
entities: {ana: {agent: bee, state: {is_bold: true}}, bo: {agent: bee}}
> run 0.5
0 ana starts charge
0 ana stops charge: succeeded
0 ana learns charge x0.50: succeeded
0.25 ana vanishes

=== a lesson is dropped when an edit has it kept for each target
variables: {open: bool}
actions:
  knock: {target: {tag: door}, learn: {half_life: 9999}, retry_after: 0, do: [{wait: 1}, {check: open}]}
agents: {a: {actions: [knock]}}
entities: {ana: {agent: a}, gate: {tags: [door]}}
> skip 1.25
> edit learn: { => learn: {per_target: true,
actions: `knock` has changed
agents: `a` has changed
> edit per_target: true, =>
actions: `knock` has changed
agents: `a` has changed
> run 1
2 ana stops knock(gate): failed, as `open` is false
2 ana learns knock x2.00: failed
2 ana starts knock(gate)

=== a goal that is planned anew is weighed by its new plan before that starts
variables: {across: bool, dry: bool, toll: {type: float, default: 39}}
actions:
  ford: {cost: 1, retry_after: 99, effects: [across = true], do: [{wait: 1}, {check: dry}]}
  ferry: {cost: toll, effects: [across = true], do: [{locked: [{wait: 20}]}]}
  nap: {use: option, priority: 0.5, do: [{wait: 99}]}
goals:
  cross: {priority: 1 - plan_cost() / 40, conditions: [across]}
agents: {a: {actions: [ford, ferry, nap], goals: [cross]}}
entities: {ana: {agent: a}, bo: {agent: a, state: {toll: 5}}}
> run 4
0 ana plans cross: ford
0 ana starts ford
0 bo plans cross: ford
0 bo starts ford
1 ana stops ford: failed, as `dry` is false
1 bo stops ford: failed, as `dry` is false
1 ana leaves cross: interrupted
1 ana starts nap
1 bo plans cross: ferry
1 bo starts ferry
