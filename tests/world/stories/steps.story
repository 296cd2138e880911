=== steps run in order, and effects come at the end
variables: {done: bool, n: int}
actions:
  work:
    requires: [not done]
    effects: [done = true]
    do: [{emit: begin}, {wait: 0.5}, {set: n = 7}, {wait: 0.5}, {emit: end}]
agents: {a: {actions: [work]}}
entities: {ana: {agent: a}}
> run 0.5
0 ana starts work
0 ana emits begin
> show ana.n ana.done
7 false
> run 1
1 ana emits end
1 ana stops work: succeeded
> show ana.done
true

=== waits do not lose the rest of a tick
actions: {work: {cooldown: 9, do: [{wait: 0.3}, {wait: 0.3}, {wait: 0.3}, {wait: time() - 9}, {wait: 0.1}]}}
agents: {a: {actions: [work]}}
entities: {ana: {agent: a}}
> run 2
0 ana starts work
1 ana stops work: succeeded

=== move_to stops within reach, facing its way
actions:
  go:
    cooldown: 9
    do:
      - move_to: {to: well, within: 1}
      - emit: there
      - move_to: {to: "vec3(4, 0, 4.5)", speed: 8}
agents: {a: {speed: 2, actions: [go]}}
entities: {ana: {agent: a}, well: {position: [5, 0, 0]}}
> run 1
0 ana starts go
> show ana.position ana.forward
[2, 0, 0] [1, 0, 0]
> run 2
2 ana emits there
2.5 ana stops go: succeeded
> show ana.position ana.forward
[4, 0, 4] [0, 0, 1]

=== move_to follows an entity, but goes to where a vec3 was
actions:
  follow: {cooldown: 99, do: [{move_to: {to: hare, within: 0}}]}
  go: {cooldown: 99, do: [{move_to: {to: hare.position, within: 0}}]}
agents: {dog: {actions: [follow]}, man: {actions: [go]}}
entities: {dog: {agent: dog}, man: {agent: man}, hare: {position: [2, 0, 0]}}
> skip 1
> set hare.position 1 0 3
> run 4
2 man stops go: succeeded
4 dog stops follow: succeeded
> show dog.position man.position
[1, 0, 3] [2, 0, 0]

=== a step without a place or a number fails
variables: {home: entity, zero: float}
actions:
  go: {retry_after: 9, do: [{move_to: home}]}
  look: {retry_after: 9, do: [{face: home}]}
  roam: {retry_after: 9, do: [{wander: {radius: 1, around: home}}]}
  pause: {retry_after: 9, do: [{wait: zero / zero}]}
  creep: {retry_after: 9, do: [{move_to: {to: "vec3(9, 0, 0)", speed: zero / zero}}]}
agents: {a: {actions: [go, look, roam, pause, creep]}}
entities: {ana: {agent: a}}
> run 2
0 ana starts go
0 ana stops go: failed, as `move_to` is given no place
0.25 ana starts look
0.25 ana stops look: failed, as `face` is given no place
0.5 ana starts roam
0.5 ana stops roam: failed, as `wander` is given no place
0.75 ana starts pause
0.75 ana stops pause: failed, as `wait` is given no number
1 ana starts creep
1 ana stops creep: failed, as `move_to` is given no number
> show ana.position
[0, 0, 0]

=== move_to fails when what it follows is despawned
actions: {go: {retry_after: 9, do: [{move_to: well}]}}
agents: {a: {actions: [go]}}
entities: {ana: {agent: a}, well: {position: [9, 0, 0]}}
> skip 1
> despawn well
> run 1
1 well vanishes
1 ana stops go: failed, as `move_to` is given no place

=== face turns at once, and not toward the agent's own spot
actions: {look: {cooldown: 9, do: [{face: well}, {face: self}]}}
agents: {a: {actions: [look]}}
entities: {ana: {agent: a}, well: {position: [-3, 0, 0]}}
> run 0.25
0 ana starts look
0 ana stops look: succeeded
> show ana.forward ana.position
[-1, 0, 0] [0, 0, 0]

=== wander stays on the ground and within its radius
variables: {strayed: bool, trips: int}
actions:
  roam:
    effects:
      - trips += 1
      - strayed = strayed or distance(self, vec3(10, 2, 0)) > 3.001 or dot(position, vec3(0, 1, 0)) != 2
    do: [{wander: {radius: 3, around: camp}}]
agents: {a: {speed: 100, think_every: 0, actions: [roam]}}
entities: {ana: {agent: a, position: [0, 2, 0]}, camp: {position: [10, 0, 0]}}
> skip 25
> show ana.strayed ana.trips
false 100

=== a set step is all or none
variables: {n: int, zero: int}
actions: {work: {retry_after: 9, do: [{set: n = 1}, {set: [n = 2, n %= zero]}, {emit: never}]}}
agents: {a: {actions: [work]}}
entities: {ana: {agent: a}}
> run 0.5
0 ana starts work
0 ana stops work: failed, as `n %= zero` is refused
> show ana.n
1

=== spawn makes an entity where the agent stands, and into keeps it
variables: {pup: entity, age: int}
actions:
  breed:
    requires: [pup == none]
    do: [{spawn: {agent: pup, state: {age: age - 4}, into: pup}}]
  yap: {cooldown: 9}
  measure:
    requires: [pup != none, age == 5]
    effects:
      - age = pup.age + distance(self, pup)
agents: {dog: {actions: [breed, measure]}, pup: {actions: [yap]}}
entities: {ana: {agent: dog, position: [1, 2, 3], state: {age: 5}}}
> run 1
0 ana starts breed
0 pup#2 appears
0 ana stops breed: succeeded
0.25 ana starts measure
0.25 ana stops measure: succeeded
0.25 pup#2 starts yap
0.25 pup#2 stops yap: succeeded
> show ana.pup ana.age
pup#2 1

=== an action that despawns its own target goes on
variables: {meals: int}
actions: {eat: {target: {tag: food}, effects: [meals += 1], do: [{despawn: target}, {wait: 1}]}}
agents: {a: {actions: [eat]}}
entities: {ana: {agent: a}, pie: {tags: [food]}}
> run 2
0 ana starts eat(pie)
0.25 pie vanishes
1 ana stops eat(pie): succeeded
> show ana.meals
1

=== an agent may despawn itself
variables: {deaths: {type: int, shared: true}}
actions: {burst: {effects: [deaths += 1], do: [{wait: 0.5}, {despawn: self}]}}
agents: {a: {actions: [burst]}}
entities: {bomb: {agent: a}}
> run 1
0 bomb starts burst
0.5 bomb stops burst: succeeded
0.5 bomb vanishes
> show deaths
1

=== first_of tries steps until one succeeds
variables: {nobody: entity}
actions:
  try:
    cooldown: 9
    do:
      - first_of:
          - sequence: [{emit: one}, {wait: 0.5}, {face: nobody}]
          - emit: two
          - emit: three
      - first_of: [{face: nobody}, {move_to: nobody}]
agents: {a: {actions: [try]}}
entities: {ana: {agent: a}}
> run 1
0 ana starts try
0 ana emits one
0.5 ana emits two
0.5 ana stops try: failed, as `move_to` is given no place

=== together waits for all, and fails with any
variables: {nobody: entity}
actions:
  both:
    cooldown: 9
    do:
      - together: [{wait: 1}, {sequence: [{wait: 0.5}, {emit: half}]}]
      - emit: whole
      - together: [{sequence: [{wait: 0.5}, {face: nobody}]}, {sequence: [{wait: 1}, {emit: never}]}]
agents: {a: {actions: [both]}}
entities: {ana: {agent: a}}
> run 3
0 ana starts both
0.5 ana emits half
1 ana emits whole
1.5 ana stops both: failed, as `face` is given no place

=== a race ends as its first step to end does
variables: {nobody: entity}
actions:
  hurry:
    cooldown: 9
    do:
      - race: [{move_to: "vec3(9, 0, 0)"}, {wait: 0.5}]
      - emit: timed_out
      - race: [{wait: 5}, {sequence: [{wait: 0.5}, {face: nobody}]}]
agents: {a: {actions: [hurry]}}
entities: {ana: {agent: a}}
> run 2
0 ana starts hurry
0.5 ana emits timed_out
1 ana stops hurry: failed, as `face` is given no place
> show ana.position
[0.5, 0, 0]

=== the losers of a race get no further in a long tick
actions:
  hurry:
    cooldown: 99
    do:
      - race:
          - sequence: [{wait: 2}, {emit: never}]
          - move_to: vec3(9, 0, 0)
          - wait: 1
      - move_to: {to: "vec3(1, 0, 99)"}
agents: {a: {actions: [hurry]}}
entities: {ana: {agent: a}}
> run 4 by 4
0 ana starts hurry
> show ana.position
[1, 0, 3]

=== an unbound handler takes its time, and an unbound method gives its default
methods: {is_day: {returns: bool, default: true}}
handlers: {play: {params: [string], takes: 0.5}}
actions: {sing: {requires: [is_day()], cooldown: 9, do: [{call: play("song")}]}}
agents: {a: {actions: [sing]}}
entities: {ana: {agent: a}}
> run 1
0 ana starts sing
0.5 ana stops sing: succeeded

=== a lock holds off another option, which then goes before the next step
variables: {alarm: bool}
actions:
  work: {do: [{locked: [{wait: 1}]}, {emit: never}]}
  flee: {tier: 1, requires: [alarm], do: [{wait: 9}]}
agents: {a: {actions: [work, flee]}}
entities: {ana: {agent: a}}
> run 0.25
0 ana starts work
> set ana.alarm true
> run 2
1 ana stops work: interrupted
1 ana starts flee

=== an option that lapses during a lock interrupts nothing
variables: {alarm: bool}
actions:
  work: {cooldown: 9, do: [{locked: [{wait: 1}]}, {wait: 0.5}]}
  flee: {tier: 1, requires: [alarm], do: [{wait: 9}]}
agents: {a: {actions: [work, flee]}}
entities: {ana: {agent: a}}
> run 0.25
0 ana starts work
> set ana.alarm true
> run 0.25
> set ana.alarm false
> run 2
1.5 ana stops work: succeeded

=== a last lock lets the action succeed despite while and a lost target
variables: {calm: {type: bool, default: true}, hits: int}
actions:
  hit: {target: {tag: foe}, while: [calm], effects: [hits += 1], do: [{locked: [{wait: 1}]}]}
agents: {a: {actions: [hit]}}
entities: {ana: {agent: a}, orc: {tags: [foe]}}
> run 0.25
0 ana starts hit(orc)
> set ana.calm false
> despawn orc
> run 1
0.25 orc vanishes
1 ana stops hit(orc): succeeded
> show ana.hits
1

=== a lock counts as last if nothing runs after it
variables: {calm: {type: bool, default: true}}
actions:
  hit: {while: [calm], cooldown: 9, do: [{first_of: [{locked: [{wait: 1}]}, {wait: 1}]}]}
agents: {a: {actions: [hit]}}
entities: {ana: {agent: a}}
> run 0.25
0 ana starts hit
> set ana.calm false
> run 1
1 ana stops hit: succeeded

=== after a lock that is not last, a false while takes effect
variables: {calm: {type: bool, default: true}}
actions: {hit: {while: [calm], retry_after: 9, do: [{locked: [{wait: 1}]}, {emit: never}]}}
agents: {a: {actions: [hit]}}
entities: {ana: {agent: a}}
> run 0.25
0 ana starts hit
> set ana.calm false
> run 2
1 ana stops hit: failed, as `calm` is false

=== a check fails its action, or leads `first_of` to its next step
variables: {open: bool}
actions:
  enter: {retry_after: 99, do: [{first_of: [{check: open}, {emit: knock}]}, {check: [true, open]}, {emit: inside}]}
agents: {a: {actions: [enter]}}
entities: {ana: {agent: a}, bo: {agent: a, state: {open: true}}}
> run 0.25
0 ana starts enter
0 ana emits knock
0 ana stops enter: failed, as `open` is false
0 bo starts enter
0 bo emits inside
0 bo stops enter: succeeded

=== `finally` leaves a target that is gone alone, without a warning
variables: {pinned: bool, tidy: bool}
actions: {pin: {target: {tag: enemy}, finally: [target.pinned = false, tidy = true], do: [{wait: 9}]}}
agents: {a: {actions: [pin]}}
entities: {ana: {agent: a}, orc: {tags: [enemy]}}
> skip 0.25
> despawn orc
> run 0.25
0.25 orc vanishes
0.25 ana stops pin(orc): target_lost, as `target` is gone
> show ana.tidy
true

=== `doing` tells another agent's goal and its step
variables: {fed: bool, sees_goal: bool, sees_step: bool}
actions:
  eat: {effects: [fed = true], do: [{wait: 1}]}
  watch: {effects: ["sees_goal = doing(ana, dine)", "sees_step = doing(ana, eat) and not doing(rock, eat)"]}
goals: {dine: {conditions: [fed]}}
agents: {a: {actions: [eat], goals: [dine]}, b: {think_every: 0, actions: [watch]}}
entities: {ana: {agent: a}, bo: {agent: b}, rock: {}}
> skip 0.5
> show bo.sees_goal bo.sees_step
true true
> skip 1
> show bo.sees_goal bo.sees_step
false false
