=== a planner uses another agent's action at its cost, and the helper does it
variables: {wood: {type: int, min: 0}, built: bool}
actions:
  give: {on_request: true, cost: 2, requires: [wood >= 1], effects: [wood -= 1, asker.wood += 1], do: [{wait: 1}]}
  ask: {request: give}
  chop: {cost: 3, effects: [wood += 1], do: [{wait: 1}]}
  build: {requires: [wood >= 1], effects: [wood -= 1, built = true]}
goals: {home: {conditions: [built]}}
agents: {builder: {actions: [ask, chop, build], goals: [home]}, friend: {actions: [give]}}
entities: {ana: {agent: builder}, bo: {agent: friend, state: {wood: 1}}}
> run 2.5
0 ana plans home: ask(bo), build
0 ana starts ask(bo)
0 ana asks give with bo
0.25 bo accepts give with ana
0.25 bo plans give(ana): give(ana)
0.25 bo starts give(ana)
1.25 bo stops give(ana): succeeded
1.25 bo leaves give(ana): succeeded
1.25 ana closes give with bo: succeeded
1.25 ana stops ask(bo): succeeded
1.5 ana starts build
1.5 ana stops build: succeeded
1.5 ana leaves home: succeeded
> show ana.wood bo.wood ana.built
0 0 true

=== a refusal leads to another helper, and then to another way
variables: {wood: int}
actions:
  give: {on_request: true, effects: [asker.wood += 1]}
  ask: {request: give, retry_after: 9}
  chop: {cost: 3, effects: [wood += 1]}
  nap: {priority: 2, do: [{wait: 99}]}
goals: {stock: {conditions: [wood >= 1]}}
agents: {builder: {actions: [ask, chop], goals: [stock]}, sleeper: {actions: [give, nap]}}
entities: {ana: {agent: builder}, bo: {agent: sleeper}, cy: {agent: sleeper}}
> run 2
0 ana plans stock: ask(bo)
0 ana starts ask(bo)
0 ana asks give with bo
0 bo starts nap
0 cy starts nap
0.25 ana closes give with bo: failed, as it is declined
0.25 ana stops ask(bo): failed, as `give` is declined
0.5 ana plans stock: ask(cy)
0.5 ana starts ask(cy)
0.5 ana asks give with cy
0.75 ana closes give with cy: failed, as it is declined
0.75 ana stops ask(cy): failed, as `give` is declined
1 ana plans stock: chop
1 ana starts chop
1 ana stops chop: succeeded
1 ana leaves stock: succeeded

=== a helper plans to meet the action's conditions, and declines if it cannot
variables: {wood: {type: int, min: 0}, has_axe: bool}
actions:
  give: {on_request: true, requires: [wood >= 1], effects: [wood -= 1, asker.wood += 1]}
  ask: {request: give, expects: [wood += 1], retry_after: 9}
  chop: {use: step, requires: [has_axe], effects: [wood += 1], do: [{wait: 0.5}]}
goals: {stock: {conditions: [wood >= 1]}}
agents: {builder: {actions: [ask], goals: [stock]}, cutter: {actions: [give, chop]}}
entities: {ana: {agent: builder}, bo: {agent: cutter}, cy: {agent: cutter, state: {has_axe: true}}}
> run 2.5
0 ana plans stock: ask(bo)
0 ana starts ask(bo)
0 ana asks give with bo
0.25 bo cannot plan give(ana), as no plan can reach it
0.25 ana closes give with bo: failed, as it is declined
0.25 ana stops ask(bo): failed, as `give` is declined
0.5 ana plans stock: ask(cy)
0.5 ana starts ask(cy)
0.5 ana asks give with cy
0.75 cy accepts give with ana
0.75 cy plans give(ana): chop, give(ana)
0.75 cy starts chop
1.25 cy stops chop: succeeded
1.25 cy starts give(ana)
1.25 cy stops give(ana): succeeded
1.25 cy leaves give(ana): succeeded
1.25 ana closes give with cy: succeeded
1.5 ana stops ask(cy): succeeded
1.5 ana leaves stock: succeeded
> show ana.wood cy.wood
1 0

=== a time-out stops the helper, and leads to another plan
variables: {wood: int}
actions:
  give: {on_request: true, effects: [asker.wood += 1], do: [{wait: 5}]}
  ask: {request: {action: give, timeout: 1}, retry_after: 9}
  chop: {cost: 3, effects: [wood += 1]}
goals: {stock: {conditions: [wood >= 1]}}
agents: {builder: {actions: [ask, chop], goals: [stock]}, friend: {actions: [give]}}
entities: {ana: {agent: builder}, bo: {agent: friend}}
> run 7
0 ana plans stock: ask(bo)
0 ana starts ask(bo)
0 ana asks give with bo
0.25 bo accepts give with ana
0.25 bo plans give(ana): give(ana)
0.25 bo starts give(ana)
1 ana closes give with bo: failed, as it has timed out
1 ana stops ask(bo): failed, as `give` has timed out
1 bo stops give(ana): interrupted, as `give` is no longer asked for
1 bo leaves give(ana): interrupted, as `give` is no longer asked for
1.25 ana plans stock: chop
1.25 ana starts chop
1.25 ana stops chop: succeeded
1.25 ana leaves stock: succeeded
> show ana.wood
1

=== the helper's death leads to another plan, and the asker's frees the helper
variables: {wood: int}
actions:
  give: {on_request: true, effects: [asker.wood += 1], finally: [wood = -1], do: [{wait: 5}]}
  ask: {request: give}
goals: {stock: {conditions: [wood >= 1]}}
agents: {builder: {actions: [ask], goals: [stock]}, friend: {actions: [give]}}
entities: {ana: {agent: builder}, bo: {agent: friend}, cy: {agent: friend}}
> skip 1
> despawn bo
> skip 0.25
> run 0.5
1.25 ana plans stock: ask(cy)
1.25 ana starts ask(cy)
1.25 ana asks give with cy
1.5 cy accepts give with ana
1.5 cy plans give(ana): give(ana)
1.5 cy starts give(ana)
> despawn ana
> skip 0.25
> show cy.wood
-1
> run 6

=== a request carries arguments, and only those that it is offered to may make it
variables: {open: bool, pace: {type: enum, values: [slow, fast]}}
actions:
  unlock:
    on_request: true
    offered_to: resident
    target: {tag: door}
    params: {how: {values: [fast]}}
    effects: [target.open = true, pace = how]
  ask: {request: unlock}
goals: {enter: {conditions: [back.open], retry_after: 9}}
agents: {visitor: {actions: [ask], goals: [enter]}, porter: {actions: [unlock]}}
entities:
  ana: {agent: visitor}
  bo: {agent: visitor, tags: [resident]}
  cy: {agent: porter}
  back: {tags: [door]}
  front: {tags: [door]}
> run 1
0 ana cannot plan enter, as no plan can reach it
0 bo plans enter: ask(cy, back, fast)
0 bo starts ask(cy, back, fast)
0 bo asks unlock(back, fast) with cy
0.25 cy accepts unlock(back, fast) with bo
0.25 cy plans unlock(bo, back, fast): unlock(bo, back, fast)
0.25 cy starts unlock(bo, back, fast)
0.25 cy stops unlock(bo, back, fast): succeeded
0.25 cy leaves unlock(bo, back, fast): succeeded
0.25 bo closes unlock(back, fast) with cy: succeeded
0.5 bo stops ask(cy, back, fast): succeeded
0.5 bo leaves enter: succeeded
> show back.open front.open cy.pace
true false fast

=== a request is passed on to the nearest, never twice to one, and is declined at the end
variables: {wood: int, willing: bool}
actions:
  give: {on_request: true, priority: willing, pass_on: crew, effects: [asker.wood += 1]}
  ask: {request: {action: give, from: boss}, retry_after: 2}
goals: {stock: {conditions: [wood >= 1], retry_after: 2}}
agents: {builder: {actions: [ask], goals: [stock]}, hand: {tags: [crew], actions: [give]}}
entities:
  ana: {agent: builder}
  bo: {agent: hand, tags: [boss]}
  cy: {agent: hand, position: [9, 0, 0]}
  dee: {agent: hand, position: [2, 0, 0]}
> run 2
0 ana plans stock: ask(bo)
0 ana starts ask(bo)
0 ana asks give with bo
0.25 ana closes give with bo: interrupted, as it is passed on
0.25 ana asks give with dee
0.5 ana closes give with dee: interrupted, as it is passed on
0.5 ana asks give with cy
0.75 ana closes give with cy: failed, as it is declined
0.75 ana stops ask(bo): failed, as `give` is declined
1 ana cannot plan stock, as no plan can reach it
1 ana leaves stock: failed, as no plan can reach it
> set cy.willing true
> run 2.5
3 ana plans stock: ask(bo)
3 ana starts ask(bo)
3 ana asks give with bo
3.25 ana closes give with bo: interrupted, as it is passed on
3.25 ana asks give with dee
3.5 ana closes give with dee: interrupted, as it is passed on
3.5 ana asks give with cy
3.75 cy accepts give with ana
3.75 cy plans give(ana): give(ana)
3.75 cy starts give(ana)
3.75 cy stops give(ana): succeeded
3.75 cy leaves give(ana): succeeded
3.75 ana closes give with cy: succeeded
4 ana stops ask(bo): succeeded
4 ana leaves stock: succeeded

=== a helper needs a favour first, and the request stands meanwhile
variables: {wood: int, fed: bool}
actions:
  give: {on_request: true, requires: [fed], effects: [asker.wood += 1], do: [{wait: 0.5}]}
  feed: {on_request: true, priority: 0.1, effects: [asker.fed = true], do: [{wait: 0.5}]}
  ask_wood: {request: give}
  ask_food: {request: feed, use: step}
goals: {stock: {priority: 5, conditions: [wood >= 1]}}
agents: {cook: {actions: [ask_wood, feed], goals: [stock]}, cutter: {actions: [give, ask_food]}}
entities: {ana: {agent: cook}, bo: {agent: cutter}}
> run 3
0 ana plans stock: ask_wood(bo)
0 ana starts ask_wood(bo)
0 ana asks give with bo
0.25 bo accepts give with ana
0.25 bo plans give(ana): ask_food(ana), give(ana)
0.25 bo starts ask_food(ana)
0.25 bo asks feed with ana
0.5 ana stops ask_wood(bo): interrupted, as its helper needs a favour first
0.5 ana leaves stock: interrupted, as its helper needs a favour first
0.75 ana accepts feed with bo
0.75 ana plans feed(bo): feed(bo)
0.75 ana starts feed(bo)
1.25 ana stops feed(bo): succeeded
1.25 ana leaves feed(bo): succeeded
1.25 bo closes feed with ana: succeeded
1.25 bo stops ask_food(ana): succeeded
1.25 ana plans stock: ask_wood(bo)
1.25 ana starts ask_wood(bo)
1.25 bo starts give(ana)
1.75 bo stops give(ana): succeeded
1.75 bo leaves give(ana): succeeded
1.75 ana closes give with bo: succeeded
1.75 ana stops ask_wood(bo): succeeded
1.75 ana leaves stock: succeeded
> show ana.wood
1

=== two that ask each other at once are both served
variables: {clean: bool}
actions:
  scrub: {on_request: true, priority: 0.5, effects: [asker.clean = true], do: [{wait: 0.5}]}
  ask: {request: scrub, retry_after: 0.5}
goals: {wash: {conditions: [clean], retry_after: 0.5}}
agents: {bather: {actions: [scrub, ask], goals: [wash]}}
entities: {ana: {agent: bather}, bo: {agent: bather}}
> run 3
0 ana plans wash: ask(bo)
0 ana starts ask(bo)
0 ana asks scrub with bo
0 bo plans wash: ask(ana)
0 bo starts ask(ana)
0 bo asks scrub with ana
0.25 bo stops ask(ana): interrupted, as its helper needs a favour first
0.25 bo leaves wash: interrupted, as its helper needs a favour first
0.25 bo closes scrub with ana: failed, as it is declined
0.5 bo accepts scrub with ana
0.5 bo plans scrub(ana): scrub(ana)
0.5 bo starts scrub(ana)
1 bo stops scrub(ana): succeeded
1 bo leaves scrub(ana): succeeded
1 ana closes scrub with bo: succeeded
1 ana stops ask(bo): succeeded
1 ana leaves wash: succeeded
1 bo plans wash: ask(ana)
1 bo starts ask(ana)
1 bo asks scrub with ana
1.25 ana accepts scrub with bo
1.25 ana plans scrub(bo): scrub(bo)
1.25 ana starts scrub(bo)
1.75 ana stops scrub(bo): succeeded
1.75 ana leaves scrub(bo): succeeded
1.75 bo closes scrub with ana: succeeded
1.75 bo stops ask(ana): succeeded
1.75 bo leaves wash: succeeded
> show ana.clean bo.clean
true true

=== favours that need each other fail at once, long before any time-out
variables: {wood: bool, fed: bool}
actions:
  give: {on_request: true, requires: [fed], effects: [asker.wood = true]}
  feed: {on_request: true, requires: [wood], effects: [asker.fed = true]}
  ask_wood: {request: give, retry_after: 99}
  ask_food: {request: feed, use: step, retry_after: 99}
goals: {stock: {conditions: [wood], retry_after: 99}}
agents: {cook: {actions: [ask_wood, feed], goals: [stock]}, cutter: {actions: [give, ask_food]}}
entities: {ana: {agent: cook}, bo: {agent: cutter}}
> run 4
0 ana plans stock: ask_wood(bo)
0 ana starts ask_wood(bo)
0 ana asks give with bo
0.25 bo accepts give with ana
0.25 bo plans give(ana): ask_food(ana), give(ana)
0.25 bo starts ask_food(ana)
0.25 bo asks feed with ana
0.5 ana stops ask_wood(bo): interrupted, as its helper needs a favour first
0.5 ana leaves stock: interrupted, as its helper needs a favour first
0.75 ana accepts feed with bo
0.75 ana plans feed(bo): ask_wood(bo), feed(bo)
0.75 ana starts ask_wood(bo)
0.75 ana asks give with bo
1 ana closes give with bo: failed, as it would have them wait for each other
1 ana stops ask_wood(bo): failed, as `give` would have them wait for each other
1.25 ana cannot plan feed(bo), as no plan can reach it
1.25 ana leaves feed(bo): failed, as no plan can reach it
1.25 bo closes feed with ana: failed, as it could not be done
1.25 ana cannot plan stock, as no plan can reach it
1.25 bo stops ask_food(ana): failed, as `feed` could not be done
1.5 bo cannot plan give(ana), as no plan can reach it
1.5 bo leaves give(ana): failed, as no plan can reach it
1.5 ana closes give with bo: failed, as it could not be done

=== a patient asker waits for a busy helper
variables: {wood: int, rested: bool}
actions:
  give: {on_request: true, effects: [asker.wood += 1]}
  ask: {request: {action: give, patience: 2}, requires: [wood == 0]}
  nap: {priority: 2, requires: [not rested], effects: [rested = true], do: [{wait: 1}]}
agents: {beggar: {actions: [ask]}, sleeper: {actions: [give, nap]}}
entities: {ana: {agent: beggar}, bo: {agent: sleeper}}
> run 2
0 ana starts ask(bo)
0 ana asks give with bo
0 bo starts nap
1 bo stops nap: succeeded
1 bo accepts give with ana
1 bo plans give(ana): give(ana)
1 bo starts give(ana)
1 bo stops give(ana): succeeded
1 bo leaves give(ana): succeeded
1 ana closes give with bo: succeeded
1.25 ana stops ask(bo): succeeded

=== an asker that turns to something else withdraws its request
variables: {wood: int, alarm: bool}
actions:
  give: {on_request: true, effects: [asker.wood += 1], do: [{wait: 2}]}
  ask: {request: give}
  hide: {tier: 1, requires: [alarm], do: [{wait: 99}]}
agents: {beggar: {actions: [ask, hide]}, friend: {actions: [give]}}
entities: {ana: {agent: beggar}, bo: {agent: friend}}
> skip 1
> set ana.alarm true
> run 3
1 ana closes give with bo: interrupted, as it is withdrawn
1 ana stops ask(bo): interrupted
1 ana starts hide
1 bo stops give(ana): interrupted, as `give` is no longer asked for
1 bo leaves give(ana): interrupted, as `give` is no longer asked for
> show ana.wood
0

=== a request outlasts an edit of its scores, and ends when the helper no longer offers it
variables: {wood: int}
actions:
  give: {on_request: true, priority: 2, effects: [asker.wood += 1], do: [{wait: 2}]}
  ask: {request: give, retry_after: 99}
agents: {beggar: {actions: [ask]}, friend: {actions: [give]}}
entities: {ana: {agent: beggar}, bo: {agent: friend}}
> skip 1
> edit priority: 2 => priority: 3
actions: `give` has changed
agents: `friend` has changed
> run 2
2.25 bo stops give(ana): succeeded
2.25 bo leaves give(ana): succeeded
2.25 ana closes give with bo: succeeded
2.25 ana stops ask(bo): succeeded
2.5 ana starts ask(bo)
2.5 ana asks give with bo
2.75 bo accepts give with ana
2.75 bo plans give(ana): give(ana)
2.75 bo starts give(ana)
> edit friend: {actions: [give]} => friend: {}
agents: `friend` has changed
> run 1
3 bo stops give(ana): reloaded
3 bo leaves give(ana): reloaded
3 ana closes give with bo: failed, as it is declined
3 ana stops ask(bo): failed, as `give` is declined
> show ana.wood
1

=== an agent that is being helped declines other requests, unless they are of a higher tier
variables: {wants: int, drowning: bool}
actions:
  lift: {on_request: true, priority: 9, do: [{wait: 9}]}
  rescue: {on_request: true, tier: 1}
  ask: {request: {action: lift, from: {nearest: 1}}, requires: [wants == 1], retry_after: 99}
  scream: {request: {action: rescue, from: {nearest: 1}}, requires: [drowning], cooldown: 99}
agents: {hand: {actions: [lift, rescue, ask, scream]}}
entities:
  ana: {agent: hand, state: {wants: 1}}
  bo: {agent: hand, position: [1, 0, 0]}
  cy: {agent: hand, position: [-2, 0, 0]}
> skip 0.5
> set cy.wants 1
> run 1
0.5 cy starts ask(ana)
0.5 cy asks lift with ana
0.75 cy closes lift with ana: failed, as it is declined
0.75 cy stops ask(ana): failed, as `lift` is declined
> set cy.drowning true
> run 0.5
1.5 cy starts scream(ana)
1.5 cy asks rescue with ana
1.75 ana closes lift with bo: interrupted, as it is withdrawn
1.75 ana stops ask(bo): interrupted
1.75 ana accepts rescue with cy
1.75 ana plans rescue(cy): rescue(cy)
1.75 ana starts rescue(cy)
1.75 ana stops rescue(cy): succeeded
1.75 ana leaves rescue(cy): succeeded
1.75 cy closes rescue with ana: succeeded
1.75 bo stops lift(ana): interrupted, as `lift` is no longer asked for
1.75 bo leaves lift(ana): interrupted, as `lift` is no longer asked for
1.75 cy stops scream(ana): succeeded

=== the asker's effects reward the agent that did the work
variables: {coins: int, willing: bool}
actions:
  dig: {on_request: true, priority: willing, pass_on: crew}
  hire: {request: {action: dig, from: boss}, effects: [helper.coins += 1], cooldown: 99}
agents: {lord: {actions: [hire]}, hand: {tags: [crew], actions: [dig]}}
entities: {ana: {agent: lord}, bo: {agent: hand, tags: [boss]}, cy: {agent: hand, state: {willing: true}}}
> skip 2
> show bo.coins cy.coins
0 1

=== a helper that has passed a request on is not missed
variables: {willing: bool}
actions:
  dig: {on_request: true, priority: willing, pass_on: crew, do: [{wait: 1}]}
  hire: {request: {action: dig, from: boss}, cooldown: 99}
agents: {lord: {actions: [hire]}, hand: {tags: [crew], actions: [dig]}}
entities: {ana: {agent: lord}, bo: {agent: hand, tags: [boss]}, cy: {agent: hand, state: {willing: true}}}
> skip 0.75
> despawn bo
> run 1
0.75 bo vanishes
1.5 cy stops dig(ana): succeeded
1.5 cy leaves dig(ana): succeeded
1.5 ana closes dig with cy: succeeded
1.5 ana stops hire(bo): succeeded

=== a helper that despawns the target has not lost it for its asker
variables: {paid: int}
actions:
  slay: {on_request: true, target: {tag: wolf}, do: [{despawn: target}, {wait: 0.5}]}
  ask: {request: slay, effects: [paid += 1]}
agents: {farmer: {actions: [ask]}, hunter: {actions: [slay]}}
entities: {ana: {agent: farmer}, bo: {agent: hunter}, wolf: {tags: [wolf]}}
> run 1.5
0 ana starts ask(bo, wolf)
0 ana asks slay(wolf) with bo
0.25 bo accepts slay(wolf) with ana
0.25 bo plans slay(ana, wolf): slay(ana, wolf)
0.25 bo starts slay(ana, wolf)
0.5 wolf vanishes
0.75 bo stops slay(ana, wolf): succeeded
0.75 bo leaves slay(ana, wolf): succeeded
0.75 ana closes slay(wolf) with bo: succeeded
0.75 ana stops ask(bo, wolf): succeeded
> show ana.paid
1

=== a helper may vanish as it succeeds
variables: {wishes: int}
actions:
  grant: {on_request: true, effects: [asker.wishes += 1], do: [{despawn: self}]}
  ask: {request: grant}
agents: {finder: {actions: [ask]}, genie: {actions: [grant]}}
entities: {ana: {agent: finder}, bo: {agent: genie}}
> run 1
0 ana starts ask(bo)
0 ana asks grant with bo
0.25 bo accepts grant with ana
0.25 bo plans grant(ana): grant(ana)
0.25 bo starts grant(ana)
0.25 bo stops grant(ana): succeeded
0.25 bo leaves grant(ana): succeeded
0.25 ana closes grant with bo: succeeded
0.5 bo vanishes
0.5 ana stops ask(bo): succeeded

=== a request that is done after its asker has left for a favour is paid for
variables: {wood: int, has_axe: bool, is_tired: bool, coins: int}
actions:
  give: {on_request: true, requires: [has_axe], effects: [asker.wood += 1]}
  lend: {on_request: true, effects: [asker.has_axe = true, is_tired = true]}
  nap: {use: option, priority: 2, requires: [is_tired], do: [{wait: 99}]}
  ask: {request: give, effects: [coins -= 1, helper.coins += 1], do: [{wait: 0.5}]}
  borrow: {use: step, request: lend}
goals: {stock: {conditions: [wood >= 1]}}
agents: {builder: {actions: [ask, lend, nap], goals: [stock]}, cutter: {actions: [give, borrow]}}
entities: {ana: {agent: cutter}, bo: {agent: builder}}
> skip 5
> show bo.wood bo.coins ana.coins
1 -1 1

=== a request that is done while its asker walks back is not made again
variables: {wood: int, has_axe: bool, coins: int}
actions:
  give: {on_request: true, requires: [has_axe], effects: [asker.wood += 1]}
  lend: {on_request: true, effects: [asker.has_axe = true]}
  ask: {request: give, effects: [coins -= 1, helper.coins += 1], do: [{wait: 1}]}
  borrow: {use: step, request: lend}
goals: {stock: {conditions: [wood >= 1]}}
agents: {builder: {actions: [ask, lend], goals: [stock]}, cutter: {actions: [give, borrow]}}
entities: {ana: {agent: builder}, bo: {agent: cutter}}
> skip 1.25
> run 3
1.25 ana stops ask(bo): interrupted, as its helper needs a favour first
1.25 ana leaves stock: interrupted, as its helper needs a favour first
1.5 ana accepts lend with bo
1.5 ana plans lend(bo): lend(bo)
1.5 ana starts lend(bo)
1.5 ana stops lend(bo): succeeded
1.5 ana leaves lend(bo): succeeded
1.5 bo closes lend with ana: succeeded
1.5 bo stops borrow(ana): succeeded
1.75 ana plans stock: ask(bo)
1.75 ana starts ask(bo)
1.75 bo starts give(ana)
1.75 bo stops give(ana): succeeded
1.75 bo leaves give(ana): succeeded
1.75 ana closes give with bo: succeeded
2.75 ana stops ask(bo): succeeded
2.75 ana leaves stock: succeeded
> show ana.wood ana.coins bo.coins
1 -1 1
