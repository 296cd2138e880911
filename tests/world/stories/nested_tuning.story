=== a profile changes the priorities within a group at once, also one that the group overrides
profiles:
  timid: {priorities: {duck: 3, shoot: 0.5}}
actions:
  shoot: {do: [{wait: 99}]}
  duck: {do: [{wait: 99}]}
  fight: {options: [shoot: {priority: 5}, duck]}
agents: {a: {think_every: 99, actions: [fight]}}
entities: {ana: {agent: a}}
> run 0.25
0 ana starts fight
0 ana starts shoot in fight
> profile timid ana
> run 0.25
0.25 ana takes the profile timid
0.25 ana stops shoot in fight: interrupted
0.25 ana starts duck in fight
> profile none ana
> run 0.25
0.5 ana takes the profile none
0.5 ana stops duck in fight: interrupted
0.5 ana starts shoot in fight

=== a profile that an inner action takes changes the priority of the group around it
profiles:
  tired: {priorities: {work: 0.1}}
actions:
  yawn: {do: [{wait: 0.5}, {set: [profile = tired]}, {wait: 99}]}
  dig: {do: [{run: yawn}]}
  work: {options: [dig]}
  rest: {priority: 0.5, do: [{wait: 99}]}
agents: {a: {think_every: 99, actions: [work, rest]}}
entities: {ana: {agent: a}}
> run 1
0 ana starts work
0 ana starts dig in work
0 ana starts yawn in dig
0.5 ana takes the profile tired
0.5 ana stops yawn in dig: interrupted
0.5 ana stops dig in work: interrupted
0.5 ana stops work: interrupted
0.5 ana starts rest

=== a profile's constants reach arguments, repeats, exits and rehearsals
constants: {blows: 1, fare: 1}
variables: {hits: int, cash: {type: int, default: 3}, rode: bool}
profiles:
  hard: {constants: {blows: 3, fare: 3}}
actions:
  hit: {params: {n: int}, effects: [hits += n]}
  combo: {cooldown: 99, do: [{repeat: {times: blows, do: [{run: hit(blows)}]}}], on_exit: [{set: [hits += 100 * blows]}]}
  ride: {effects: [cash -= fare, rode = true]}
  trip: {channels: [legs], lookahead: true, cooldown: 99, do: [{first_of: [{run: ride}, {wait: 0}]}, {check: cash > 0}]}
agents: {a: {actions: [combo, trip]}}
entities: {ana: {agent: a}, bo: {agent: a, profile: hard}}
> skip 0.5
> show ana.hits ana.rode bo.hits bo.rode
101 true 309 false

=== an option of a group learns, and its factor divides its score there
variables: {open: bool}
actions:
  door: {retry_after: 0, learn: {half_life: .inf}, do: [{check: open}]}
  window: {priority: 0.3, do: [{wait: 99}]}
  enter: {options: [door, window]}
agents: {a: {think_every: 0, actions: [enter]}}
entities: {ana: {agent: a}}
> run 0.75
0 ana starts enter
0 ana starts door in enter
0 ana stops door in enter: failed, as `open` is false
0 ana learns door x2.00: failed
0.25 ana starts door in enter
0.25 ana stops door in enter: failed, as `open` is false
0.25 ana learns door x4.00: failed
0.5 ana starts window in enter

=== what is run learns, and so does the group that fails with it
variables: {open: bool, inner: float, outer: float}
actions:
  push: {learn: {half_life: .inf}, do: [{check: open}]}
  door: {do: [{run: push}]}
  enter: {once: true, retry_after: 0, learn: {half_life: .inf, on_failure: 3}, options: [door]}
  note: {priority: 0.5, effects: [inner = learned(push), outer = learned(enter)]}
agents: {a: {think_every: 0, actions: [enter, note]}}
entities: {ana: {agent: a}}
> run 0.5
0 ana starts enter
0 ana starts door in enter
0 ana starts push in door
0 ana stops push in door: failed, as `open` is false
0 ana learns push x2.00: failed
0 ana stops door in enter: failed, as `push` failed
0 ana stops enter: failed, as `door` failed
0 ana learns enter x3.00: failed
0.25 ana starts note
0.25 ana stops note: succeeded
> show ana.inner ana.outer
2 3

=== a group's own copy of an action shares the lessons of its name
variables: {open: bool, factor: float}
actions:
  door: {retry_after: 0, learn: {half_life: .inf}, do: [{check: open}]}
  front: {options: [door: {priority: 0.9}]}
  back: {options: [door: {priority: 0.8}]}
  note: {priority: 0.5, effects: [factor = learned(door)]}
agents: {a: {think_every: 0, actions: [front, back, note]}}
entities: {ana: {agent: a}}
> run 0.5
0 ana starts front
0 ana starts door in front
0 ana stops door in front: failed, as `open` is false
0 ana learns door x2.00: failed
0.25 ana stops front: interrupted
0.25 ana starts note
0.25 ana stops note: succeeded
> show ana.factor
2

=== an inner action learns nothing from the failure of the group around it
variables: {calm: {type: bool, default: true}}
actions:
  dig: {learn: {half_life: .inf}, do: [{wait: 99}]}
  work: {while: [calm], options: [dig]}
agents: {a: {actions: [work]}}
entities: {ana: {agent: a}}
> skip 0.25
> set ana.calm false
> run 0.25
0.25 ana stops dig in work: interrupted
0.25 ana stops work: failed, as `calm` is false

=== the plan of a goal that is run goes round a step that has failed
variables: {across: bool, dry: bool}
actions:
  ford: {use: step, retry_after: 0, learn: {half_life: .inf}, effects: [across = true], do: [{check: dry}]}
  bridge: {use: step, cost: 1.5, effects: [across = true]}
  travel: {cooldown: 99, do: [{run: cross}]}
goals: {cross: {conditions: [across]}}
agents: {a: {actions: [travel, ford, bridge]}}
entities: {ana: {agent: a}}
> run 1
0 ana starts travel
0.25 ana plans cross in travel: ford
0.25 ana starts ford in travel
0.25 ana stops ford in travel: failed, as `dry` is false
0.25 ana learns ford x2.00: failed
0.5 ana plans cross in travel: bridge
0.5 ana starts bridge in travel
0.5 ana stops bridge in travel: succeeded
0.5 ana leaves cross in travel: succeeded
0.5 ana stops travel: succeeded
