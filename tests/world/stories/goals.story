=== a plan runs step by step, and start keeps its value
variables: {axe: bool, wood: {type: int, default: 5}}
actions:
  get_axe: {effects: [axe = true], do: [{wait: 0.5}]}
  chop: {requires: [axe], effects: [wood += 1], do: [{wait: 0.5}]}
goals: {gather: {cooldown: 9, conditions: [wood >= start(wood) + 2]}}
agents: {a: {actions: [get_axe, chop], goals: [gather]}}
entities: {ana: {agent: a}}
> run 2
0 ana plans gather: get_axe, chop, chop
0 ana starts get_axe
0.5 ana stops get_axe: succeeded
0.5 ana starts chop
1 ana stops chop: succeeded
1 ana starts chop
1.5 ana stops chop: succeeded
1.5 ana leaves gather: succeeded

=== a broken plan is replaced between steps, for the same start
variables: {axe: {type: bool, default: true}, wood: int}
actions:
  get_axe: {effects: [axe = true], do: [{wait: 0.5}]}
  chop: {requires: [axe], effects: [wood += 1], do: [{wait: 0.5}]}
goals: {gather: {cooldown: 9, conditions: [wood >= start(wood) + 2]}}
agents: {a: {actions: [get_axe, chop], goals: [gather]}}
entities: {ana: {agent: a}}
> run 0.25
0 ana plans gather: chop, chop
0 ana starts chop
> set ana.axe false
> run 2
0.5 ana stops chop: succeeded
0.75 ana plans gather: get_axe, chop
0.75 ana starts get_axe
1.25 ana stops get_axe: succeeded
1.25 ana starts chop
1.75 ana stops chop: succeeded
1.75 ana leaves gather: succeeded

=== a goal met early ends after the current step
variables: {wood: int}
actions: {chop: {effects: [wood += 1], do: [{wait: 1}]}}
goals: {gather: {conditions: [wood >= 3]}}
agents: {a: {actions: [chop], goals: [gather]}}
entities: {ana: {agent: a}}
> run 0.25
0 ana plans gather: chop, chop, chop
0 ana starts chop
> set ana.wood 3
> run 2
1 ana stops chop: succeeded
1 ana leaves gather: succeeded

=== a plan that ends with its goal unmet has failed
variables: {rain: bool}
actions: {dance: {expects: [rain = true], do: [{wait: 0.5}]}}
goals: {water: {conditions: [rain]}}
agents: {a: {actions: [dance], goals: [water]}}
entities: {ana: {agent: a}}
> run 1.75
0 ana plans water: dance
0 ana starts dance
0.5 ana stops dance: succeeded
0.5 ana leaves water: failed, as `rain` is false at the end of the plan
1.5 ana plans water: dance
1.5 ana starts dance

=== a failed step is planned around
variables: {inside: bool, door: entity}
actions:
  use_door: {effects: [inside = true], do: [{wait: 0.5}, {move_to: door}]}
  use_window: {cost: 5, effects: [inside = true], do: [{wait: 0.5}]}
goals: {enter: {conditions: [inside]}}
agents: {a: {actions: [use_door, use_window], goals: [enter]}}
entities: {ana: {agent: a}}
> run 2
0 ana plans enter: use_door
0 ana starts use_door
0.5 ana stops use_door: failed, as `move_to` is given no place
0.5 ana plans enter: use_window
0.5 ana starts use_window
1 ana stops use_window: succeeded
1 ana leaves enter: succeeded

=== a goal without a plan gives way to the next in the same tick
variables: {flying: bool, rich: bool, fed: bool, coins: int}
actions: {eat: {effects: [fed = true]}, save: {effects: [coins += 1]}}
goals:
  fly: {priority: 3, retry_after: 9, conditions: [flying]}
  hoard: {priority: 2, retry_after: 9, conditions: [coins >= 9]}
  dine: {conditions: [fed]}
agents: {a: {actions: [eat, save], goals: [fly, hoard, dine], planner: {max_steps: 3}}}
entities: {ana: {agent: a}}
> run 1
0 ana cannot plan fly, as no plan can reach it
0 ana cannot plan hoard, as the search reached a limit
0 ana plans dine: eat
0 ana starts eat
0 ana stops eat: succeeded
0 ana leaves dine: succeeded

=== a goal without a plan is tried again while something else runs
variables: {wings: bool, flying: bool}
actions:
  flap: {requires: [wings], effects: [flying = true]}
  sulk: {use: option, do: [{wait: 99}]}
goals: {fly: {priority: 2, conditions: [flying]}}
agents: {a: {actions: [flap, sulk], goals: [fly]}}
entities: {ana: {agent: a}}
> run 1.5
0 ana cannot plan fly, as no plan can reach it
0 ana starts sulk
1 ana cannot plan fly, as no plan can reach it
> set ana.wings true
> run 1
2 ana stops sulk: interrupted
2 ana plans fly: flap
2 ana starts flap
2 ana stops flap: succeeded
2 ana leaves fly: succeeded
2.25 ana starts sulk

=== goals without plans or retry_after do not keep an agent from work
variables: {flying: bool, rich: bool}
actions: {work: {use: option, do: [{wait: 9}]}}
goals:
  fly: {priority: 3, retry_after: 0, conditions: [flying]}
  prosper: {priority: 2, retry_after: 0, conditions: [rich]}
agents: {a: {actions: [work], goals: [fly, prosper]}}
entities: {ana: {agent: a}}
> run 0.5
0 ana cannot plan fly, as no plan can reach it
0 ana cannot plan prosper, as no plan can reach it
0 ana starts work
0.25 ana cannot plan fly, as no plan can reach it
0.25 ana cannot plan prosper, as no plan can reach it

=== a plan that breaks while the agent waits for an option that lapses is still replaced
variables: {calm: {type: bool, default: true}, dreams: bool, flying: bool, fed: bool}
actions:
  cook: {while: [calm], effects: [fed = true], do: [{locked: [{wait: 0.5}]}, {wait: 9}]}
  snack: {cost: 2, effects: [fed = true]}
  doze: {use: option, priority: 2, requires: [dreams], do: [{wait: 9}]}
  idle: {do: [{wait: 9}]}
goals: {dine: {conditions: [fed]}}
agents: {a: {think_every: 99, actions: [cook, snack, doze], goals: [dine], default_action: idle}}
entities: {ana: {agent: a}}
> run 0.25
0 ana plans dine: cook
0 ana starts cook
> set ana.calm false
> set ana.dreams true
> wake ana
> run 0.25
> set ana.dreams false
> run 1
0.5 ana stops cook: failed, as `calm` is false
0.75 ana plans dine: snack
0.75 ana starts snack
0.75 ana stops snack: succeeded
0.75 ana leaves dine: succeeded
1 ana starts idle

=== an action and a goal compete on one scale
variables: {wood: int, fear: float}
actions:
  chop: {effects: [wood += 1], do: [{wait: 1}]}
  hide: {considerations: [{input: fear}], effects: [fear = 0], do: [{wait: 0.5}]}
goals: {gather: {priority: 0.5, conditions: [wood >= 1]}}
agents: {a: {actions: [chop, hide], goals: [gather]}}
entities: {ana: {agent: a}}
> run 0.5
0 ana plans gather: chop
0 ana starts chop
> set ana.fear 0.9
> run 2
0.5 ana stops chop: interrupted
0.5 ana leaves gather: interrupted
0.5 ana starts hide
1 ana stops hide: succeeded
1 ana plans gather: chop
1 ana starts chop
2 ana stops chop: succeeded
2 ana leaves gather: succeeded

=== a goal's while fails it, and its step gets no cooldown
variables: {day: {type: bool, default: true}, wood: int}
actions: {chop: {cooldown: 99, effects: [wood += 1], do: [{wait: 1}]}}
goals: {gather: {while: [day], conditions: [wood >= 1]}}
agents: {a: {actions: [chop], goals: [gather]}}
entities: {ana: {agent: a}}
> run 0.5
0 ana plans gather: chop
0 ana starts chop
> set ana.day false
> run 0.25
0.5 ana stops chop: interrupted, as `day` is false
0.5 ana leaves gather: failed, as `day` is false
> set ana.day true
> run 1
1.5 ana plans gather: chop
1.5 ana starts chop

=== a goal ends with its target
variables: {health: {type: int, default: 1}}
actions: {hit: {target: {tag: foe}, effects: [target.health -= 1], do: [{wait: 1}]}}
goals: {slay: {target: {tag: foe}, conditions: [target.health <= 0]}}
agents: {a: {actions: [hit], goals: [slay]}}
entities: {ana: {agent: a}, elf: {tags: [foe]}, orc: {tags: [foe]}}
> run 0.5
0 ana plans slay(elf): hit(elf)
0 ana starts hit(elf)
> despawn elf
> run 2
0.5 elf vanishes
0.5 ana stops hit(elf): target_lost, as `target` is gone
0.5 ana leaves slay(elf): target_lost, as `target` is gone
0.75 ana plans slay(orc): hit(orc)
0.75 ana starts hit(orc)
1.75 ana stops hit(orc): succeeded
1.75 ana leaves slay(orc): succeeded

=== a plan claims for all its steps from the start
variables: {washed: bool, slept: bool}
actions:
  wash: {effects: [washed = true], do: [{wait: 1}]}
  sleep: {target: {tag: bed, claim: true}, requires: [washed], effects: [slept = true], do: [{wait: 1}]}
goals: {rest: {retry_after: 2, conditions: [slept]}}
agents: {a: {actions: [wash, sleep], goals: [rest]}}
entities: {ana: {agent: a}, bed: {tags: [bed]}, bo: {agent: a}}
> run 2.5
0 ana plans rest: wash, sleep(bed)
0 ana starts wash
0.25 bo cannot plan rest, as no plan can reach it
1 ana stops wash: succeeded
1 ana starts sleep(bed)
2 ana stops sleep(bed): succeeded
2 ana leaves rest: succeeded
2.25 bo plans rest: wash, sleep(bed)
2.25 bo starts wash

=== a plan is replaced when a later step loses its target
variables: {washed: bool, slept: bool}
actions:
  wash: {effects: [washed = true], do: [{wait: 1}]}
  sleep: {target: {tag: bed}, requires: [washed], effects: [slept = true], do: [{wait: 1}]}
goals: {rest: {conditions: [slept]}}
agents: {a: {actions: [wash, sleep], goals: [rest]}}
entities: {ana: {agent: a}, bed: {tags: [bed]}, cot: {tags: [bed]}}
> run 0.25
0 ana plans rest: wash, sleep(bed)
0 ana starts wash
> despawn bed
> run 1.5
0.25 bed vanishes
1 ana stops wash: succeeded
1.25 ana plans rest: sleep(cot)
1.25 ana starts sleep(cot)

=== a walk is planned with expects, and brought about by its steps
variables: {wood: int}
actions:
  walk_to:
    params: {place: {tag: place}}
    cost: distance(self, place)
    expects: [position = place.position]
    do: [{move_to: place}]
  chop: {requires: ["distance(self, woods) <= 1"], effects: [wood += 1]}
goals: {gather: {conditions: [wood >= 2]}}
agents: {a: {actions: [walk_to, chop], goals: [gather]}}
entities: {ana: {agent: a}, woods: {tags: [place], position: [2.5, 0, 0]}}
> run 3
0 ana plans gather: walk_to(woods), chop, chop
0 ana starts walk_to(woods)
2 ana stops walk_to(woods): succeeded
2 ana starts chop
2 ana stops chop: succeeded
2.25 ana starts chop
2.25 ana stops chop: succeeded
2.25 ana leaves gather: succeeded
> show ana.position
[2, 0, 0]

=== a goal that another agent meets in the same tick is not pursued
variables: {lit: {type: bool, shared: true}}
actions: {light: {effects: [lit = true]}}
goals: {see: {conditions: [lit]}}
agents: {a: {actions: [light], goals: [see]}}
entities: {ana: {agent: a}, bo: {agent: a}}
> run 1
0 ana plans see: light
0 ana starts light
0 ana stops light: succeeded
0 ana leaves see: succeeded
