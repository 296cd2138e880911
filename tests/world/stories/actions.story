=== requires counts only at the start
variables: {ready: {type: bool, default: true}}
actions: {work: {requires: [ready], do: [{wait: 1}]}}
agents: {a: {actions: [work]}}
entities: {ana: {agent: a}}
> run 0.25
0 ana starts work
> set ana.ready false
> run 2
1 ana stops work: succeeded

=== requires is checked again as the action starts
variables: {cakes: {type: int, default: 1, shared: true}}
actions: {take: {requires: [cakes > 0], effects: [cakes -= 1]}}
agents: {a: {actions: [take]}}
entities: {ana: {agent: a}, bo: {agent: a}}
> run 1
0 ana starts take
0 ana stops take: succeeded
> show cakes
0

=== a false while fails the action, which is retried a second later
variables: {calm: {type: bool, default: true}, n: int, ends: int}
actions: {work: {while: [calm], effects: [n += 1], finally: [ends += 1], do: [{emit: go}, {wait: 5}]}}
agents: {a: {actions: [work]}}
entities: {ana: {agent: a}}
> run 0.5
0 ana starts work
0 ana emits go
> set ana.calm false
> run 1.25
0.5 ana stops work: failed, as `calm` is false
1.5 ana starts work
1.5 ana stops work: failed, as `calm` is false
> set ana.calm true
> run 1
2.5 ana starts work
2.5 ana emits go
> show ana.n ana.ends
0 2

=== while is checked just before the effects
variables: {calm: {type: bool, default: true}, n: int}
actions: {work: {while: [calm], effects: [n += 1], do: [{wait: 0.5}, {set: calm = false}]}}
agents: {a: {actions: [work]}}
entities: {ana: {agent: a}}
> run 1
0 ana starts work
0.5 ana stops work: failed, as `calm` is false
> show ana.n
0

=== effects apply in order, expects never, and a refused one undoes all
variables: {a: int, b: int, hoped: bool, pal: entity}
actions:
  work: {effects: [a += 1, b = a * 10, pal.a = 5], expects: [hoped = true], do: [{wait: 0.5}]}
agents: {a: {actions: [work]}}
entities: {ana: {agent: a, state: {pal: bo}}, bo: {}}
> run 0.75
0 ana starts work
0.5 ana stops work: succeeded
0.5 ana starts work
> show ana.a ana.b bo.a ana.hoped
1 10 5 false
> despawn bo
> run 2
0.75 bo vanishes
1 ana stops work: failed, as `pal.a = 5` is refused
> show ana.a ana.b
1 10

=== finally applies however an action ends
variables: {alarm: bool, ends: {type: int, shared: true}}
actions:
  work: {target: {tag: job}, finally: [ends += 1], do: [{wait: 1}]}
  duck: {tier: 1, requires: [alarm], effects: [alarm = false]}
agents: {a: {actions: [work, duck]}}
entities: {ana: {agent: a}, one: {tags: [job]}, two: {tags: [job]}}
> run 1.25
0 ana starts work(one)
1 ana stops work(one): succeeded
1 ana starts work(one)
> set ana.alarm true
> run 0.5
1.25 ana stops work(one): interrupted
1.25 ana starts duck
1.25 ana stops duck: succeeded
1.5 ana starts work(one)
> despawn one
> run 0.5
1.75 one vanishes
1.75 ana stops work(one): target_lost, as `target` is gone
2 ana starts work(two)
> despawn ana
> run 0.25
2.25 ana stops work(two): despawned
2.25 ana vanishes
> show ends
4

=== a cooldown is an expression, and bars every target
variables: {heat: float}
actions: {shoot: {target: {tag: foe}, effects: [heat += 1], cooldown: heat, do: [{wait: 0.5}]}}
agents: {a: {actions: [shoot]}}
entities: {ana: {agent: a}, elf: {tags: [foe]}, orc: {tags: [foe]}}
> run 5
0 ana starts shoot(elf)
0.5 ana stops shoot(elf): succeeded
1.5 ana starts shoot(elf)
2 ana stops shoot(elf): succeeded
4 ana starts shoot(elf)
4.5 ana stops shoot(elf): succeeded

=== a failure starts the cooldown, and an interruption does not
variables: {alarm: bool, calm: {type: bool, default: true}}
actions:
  work: {cooldown: 2, retry_after: 0, while: [calm], finally: [calm = true], do: [{wait: 9}]}
  duck: {tier: 1, requires: [alarm], effects: [alarm = false]}
agents: {a: {actions: [work, duck]}}
entities: {ana: {agent: a}}
> run 0.5
0 ana starts work
> set ana.alarm true
> run 0.5
0.5 ana stops work: interrupted
0.5 ana starts duck
0.5 ana stops duck: succeeded
0.75 ana starts work
> set ana.calm false
> run 3
1 ana stops work: failed, as `calm` is false
3 ana starts work

=== retry_after bars only the arguments that failed
variables: {open: bool}
actions: {enter: {target: {tag: door}, retry_after: 2, while: [target.open], do: [{wait: 1}]}}
agents: {a: {actions: [enter]}}
entities: {ana: {agent: a}, back: {tags: [door]}, front: {tags: [door], state: {open: true}}}
> run 2.5
0 ana starts enter(back)
0 ana stops enter(back): failed, as `target.open` is false
0.25 ana starts enter(front)
1.25 ana stops enter(front): succeeded
1.25 ana starts enter(front)
2.25 ana stops enter(front): succeeded
2.25 ana starts enter(back)
2.25 ana stops enter(back): failed, as `target.open` is false

=== an option that ends as it begins rests, and lets the next have its turn
actions: {blink: {priority: 2}, hum: {do: [{wait: 0.5}]}}
agents: {a: {think_every: 1, actions: [blink, hum]}}
entities: {ana: {agent: a}}
> run 1.5
0 ana starts blink
0 ana stops blink: succeeded
0.25 ana starts hum
0.75 ana stops hum: succeeded
0.75 ana starts hum
1 ana stops hum: interrupted
1 ana starts blink
1 ana stops blink: succeeded
1.25 ana starts hum

=== an agent starts at most one action a tick
actions: {blink: {}}
agents: {a: {think_every: 0, actions: [blink]}}
entities: {ana: {agent: a}}
> run 0.5
0 ana starts blink
0 ana stops blink: succeeded
0.25 ana starts blink
0.25 ana stops blink: succeeded

=== inertia keeps the running option until it is clearly beaten
variables: {urge: float}
actions:
  work: {do: [{wait: 9}]}
  play: {priority: urge, inertia: 0, do: [{wait: 9}]}
agents: {a: {inertia: 0.5, actions: [work, play]}}
entities: {ana: {agent: a}}
> run 0.25
0 ana starts work
> set ana.urge 1.4
> run 0.5
> set ana.urge 1.6
> run 0.5
0.75 ana stops work: interrupted
0.75 ana starts play
> set ana.urge 0.99
> run 0.5
1.25 ana stops play: interrupted
1.25 ana starts work

=== a score of 0 stops the running option, unless it keeps its starting score
variables: {urge: {type: float, default: 1, shared: true}}
actions: {play: {considerations: [{input: urge}], do: [{wait: 1}]}}
agents: {fickle: {actions: [play]}, steady: {actions: [{play: {rescore: false}}]}}
entities: {ana: {agent: fickle}, bo: {agent: steady}}
> run 0.25
0 ana starts play
0 bo starts play
> set urge 0
> run 2
0.25 ana stops play: interrupted
1 bo stops play: succeeded

=== the default action fills the gaps, and gives way at once
variables: {orders: int}
actions:
  idle: {do: [{wait: 1}]}
  obey: {requires: [orders > 0], effects: [orders -= 1], do: [{wait: 0.5}]}
agents: {a: {actions: [obey], default_action: idle}}
entities: {ana: {agent: a}}
> run 1.5
0 ana starts idle
1 ana stops idle: succeeded
1 ana starts idle
> set ana.orders 1
> run 1
1.5 ana stops idle: interrupted
1.5 ana starts obey
2 ana stops obey: succeeded
2 ana starts idle

=== a default action that is also an option is not restarted
variables: {urge: float}
actions: {idle: {considerations: [{input: urge}], do: [{wait: 3}]}}
agents: {a: {actions: [idle], default_action: idle}}
entities: {ana: {agent: a}}
> run 1
0 ana starts idle
> set ana.urge 1
> run 1
> set ana.urge 0
> run 1
3 ana stops idle: succeeded

=== a default action obeys its requires and cooldown
variables: {free: bool}
actions: {lean: {requires: [free], cooldown: 1, do: [{wait: 0.5}]}}
agents: {a: {default_action: lean}}
entities: {ana: {agent: a}}
> run 0.5
> set ana.free true
> run 2
0.5 ana starts lean
1 ana stops lean: succeeded
2 ana starts lean
2.5 ana stops lean: succeeded

=== the earlier agent gets a claim, and the other thinks again
actions: {sit: {target: {tag: seat, claim: true}, cooldown: 9, do: [{wait: 1}]}}
agents: {a: {actions: [sit]}}
entities: {ana: {agent: a}, bo: {agent: a}, cy: {agent: a}, s1: {tags: [seat]}, s2: {tags: [seat]}}
> run 2
0 ana starts sit(s1)
0.25 bo starts sit(s2)
1 ana stops sit(s1): succeeded
1 cy starts sit(s1)
1.25 bo stops sit(s2): succeeded
2 cy stops sit(s1): succeeded

=== a claim ends with its holder, and hides nothing from domains that do not claim
actions:
  sit: {target: {tag: seat, claim: true}, do: [{wait: 9}]}
  admire: {target: {tag: seat}, do: [{wait: 9}]}
agents: {sitter: {actions: [sit]}, critic: {actions: [admire]}}
entities: {ana: {agent: sitter}, bo: {agent: sitter}, cy: {agent: critic}, sofa: {tags: [seat]}}
> run 1
0 ana starts sit(sofa)
0 cy starts admire(sofa)
> despawn ana
> run 0.5
1 ana stops sit(sofa): despawned
1 ana vanishes
1 bo starts sit(sofa)

=== an agent is not its own target, and nearest and match narrow a domain
actions: {greet: {target: {tag: folk, match: "[a-c].*", nearest: 1}, do: [{wait: 9}]}}
agents: {a: {tags: [folk], actions: [greet]}}
entities:
  ana: {agent: a}
  bo: {tags: [folk], position: [5, 0, 0]}
  cy: {tags: [folk], position: [3, 0, 0]}
  di: {tags: [folk], position: [1, 0, 0]}
> run 0.5
0 ana starts greet(cy)

=== since counts from when an action last ended
actions: {yawn: {requires: [since(yawn) >= 1], do: [{wait: 0.5}]}}
agents: {a: {actions: [yawn]}}
entities: {ana: {agent: a}}
> run 2.5
0 ana starts yawn
0.5 ana stops yawn: succeeded
1.5 ana starts yawn
2 ana stops yawn: succeeded

=== an agent inherits, overrides and drops
variables: {rank: int}
actions: {chat: {priority: 3, do: [{wait: 9}]}, work: {priority: 2, do: [{wait: 9}]}, watch: {do: [{wait: 9}]}}
agents:
  villager: {state: {rank: 1}, actions: [chat, work]}
  guard: {extends: villager, without: [chat], actions: [{watch: {priority: 2.5}}]}
entities: {ana: {agent: villager}, bo: {agent: guard}}
> run 0.25
0 ana starts chat
0 bo starts watch
> show bo.rank
1

=== an agent thinks when the game asks, long before its timer
variables: {alarm: {type: bool, shared: true}}
actions: {flee: {requires: [alarm], do: [{wait: 99}]}}
agents: {a: {think_every: 4, actions: [flee]}}
entities: {ana: {agent: a}}
> run 1
> set alarm true
> run 1
> wake ana
> run 0.25
2 ana starts flee

=== a sleeping agent finishes its action, and starts nothing until it wakes
actions: {work: {do: [{wait: 1}]}, idle: {do: [{wait: 1}]}}
agents: {a: {actions: [work], default_action: idle}}
entities: {ana: {agent: a}}
> run 0.25
0 ana starts work
> detail ana 0
> run 3
1 ana stops work: succeeded
> detail ana 1
> run 0.25
3.25 ana starts work

=== a NaN scores 0, and is logged once
variables: {zero: float}
actions: {muse: {considerations: [{input: zero / zero}]}, work: {priority: 0.1, do: [{wait: 9}]}}
agents: {a: {actions: [muse, work]}}
entities: {ana: {agent: a}, bo: {agent: a}}
> run 2
log: test.yaml:2:43: the input of `zero / zero` is NaN, so it scores 0 (first for ana)
0 ana starts work
0 bo starts work

=== a newcomer does not inherit the retry of a despawned entity
variables: {open: bool}
actions:
  knock: {target: {tag: door}, retry_after: 99, while: [target.open]}
  kick: {params: {door: {tag: door}, boot: {tag: boot}}, retry_after: 99, while: [door.open]}
agents: {a: {actions: [knock, kick]}}
entities: {ana: {agent: a}, back: {tags: [door]}, boot: {tags: [boot]}}
> skip 1
> despawn back
> skip 1
> spawn front door
> run 1
2 front appears
2 ana starts knock(front)
2 ana stops knock(front): failed, as `target.open` is false
2.25 ana starts kick(front, boot)
2.25 ana stops kick(front, boot): failed, as `door.open` is false
