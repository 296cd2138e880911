=== a squad fills its roles so that none goes empty, and support ends with the lead
variables: {skill: int, gun: bool, flanked: bool}
actions:
  pincer:
    target: {tag: enemy}
    requires: [not target.flanked]
    do:
      - roles:
          runner: {order: flank(target), prefer: member.skill}
          gunner: {order: suppress(target), where: member.gun, supports: true}
      - emit: clear
  suppress: {on_request: true, target: {tag: enemy}, do: [{wait: 99}]}
  sneak: {target: {tag: enemy}, effects: [target.flanked = true], do: [{wait: 1}]}
goals: {flank: {on_request: true, target: {tag: enemy}, conditions: [target.flanked]}}
agents:
  team: {members: soldier, actions: [pincer]}
  soldier: {tags: [soldier], actions: [suppress, sneak], goals: [flank]}
entities:
  alpha: {agent: team}
  ana: {agent: soldier, state: {skill: 1}}
  bo: {agent: soldier, state: {skill: 9, gun: true}}
  cy: {agent: soldier, state: {skill: 2}}
  orc: {tags: [enemy]}
> run 2
0 alpha starts pincer(orc)
0 alpha asks flank(orc) with cy, as runner
0 alpha asks suppress(orc) with bo, as gunner
0.25 bo accepts suppress(orc) with alpha
0.25 bo plans suppress(alpha, orc): suppress(alpha, orc)
0.25 bo starts suppress(alpha, orc)
0.25 cy accepts flank(orc) with alpha
0.25 cy plans flank(orc): sneak(orc)
0.25 cy starts sneak(orc)
1.25 cy stops sneak(orc): succeeded
1.25 cy leaves flank(orc): succeeded
1.25 alpha closes flank(orc) with cy: succeeded
1.25 alpha closes suppress(orc) with bo: interrupted, as it is withdrawn
1.25 alpha emits clear
1.25 alpha stops pincer(orc): succeeded
1.25 bo stops suppress(alpha, orc): interrupted, as `suppress` is no longer asked for
1.25 bo leaves suppress(alpha, orc): interrupted, as `suppress` is no longer asked for

=== a member weighs its order against its needs, and is replaced until nobody is left
variables: {hurt: bool}
actions:
  hold: {retry_after: 99, do: [{roles: {guard: stand}}]}
  stand: {on_request: true, do: [{wait: 9}]}
  flee: {priority: 2, requires: [hurt], do: [{wait: 99}]}
agents: {team: {members: soldier, actions: [hold]}, soldier: {tags: [soldier], actions: [stand, flee]}}
entities: {alpha: {agent: team}, ana: {agent: soldier}, bo: {agent: soldier}}
> run 0.5
0 alpha starts hold
0 alpha asks stand with ana, as guard
0.25 ana accepts stand with alpha
0.25 ana plans stand(alpha): stand(alpha)
0.25 ana starts stand(alpha)
> set ana.hurt true
> run 1
0.5 ana stops stand(alpha): interrupted
0.5 ana leaves stand(alpha): interrupted
0.5 ana starts flee
0.75 alpha closes stand with ana: failed, as it is declined
0.75 alpha asks stand with bo, as guard
1 bo accepts stand with alpha
1 bo plans stand(alpha): stand(alpha)
1 bo starts stand(alpha)
> set bo.hurt true
> run 1
1.5 bo stops stand(alpha): interrupted
1.5 bo leaves stand(alpha): interrupted
1.5 bo starts flee
1.75 alpha closes stand with bo: failed, as it is declined
1.75 alpha stops hold: failed, as `guard` has nobody to fill it

=== a squad orders nobody unless it can fill every role, and two squads share no member
actions:
  carry: {retry_after: 1.25, cooldown: "choose(self == alpha, 99, 0)", do: [{roles: {bearer: {order: lift, count: 2, max: 3}}}]}
  lift: {on_request: true, do: [{wait: 0.5}]}
agents: {team: {actions: [carry]}, hand: {actions: [lift]}}
entities:
  alpha: {agent: team}
  beta: {agent: team}
  h1: {agent: hand}
  h2: {agent: hand}
  h3: {agent: hand}
  h4: {agent: hand}
> run 1.5
0 alpha starts carry
0 alpha asks lift with h1, as bearer
0 alpha asks lift with h2, as bearer
0 alpha asks lift with h3, as bearer
0 beta starts carry
0 beta stops carry: failed, as `bearer` has nobody to fill it
0.25 h1 accepts lift with alpha
0.25 h1 plans lift(alpha): lift(alpha)
0.25 h1 starts lift(alpha)
0.25 h2 accepts lift with alpha
0.25 h2 plans lift(alpha): lift(alpha)
0.25 h2 starts lift(alpha)
0.25 h3 accepts lift with alpha
0.25 h3 plans lift(alpha): lift(alpha)
0.25 h3 starts lift(alpha)
0.75 h1 stops lift(alpha): succeeded
0.75 h1 leaves lift(alpha): succeeded
0.75 alpha closes lift with h1: succeeded
0.75 h2 stops lift(alpha): succeeded
0.75 h2 leaves lift(alpha): succeeded
0.75 alpha closes lift with h2: succeeded
0.75 h3 stops lift(alpha): succeeded
0.75 h3 leaves lift(alpha): succeeded
0.75 alpha closes lift with h3: succeeded
0.75 alpha stops carry: succeeded
1.25 beta starts carry
1.25 beta asks lift with h1, as bearer
1.25 beta asks lift with h2, as bearer
1.25 beta asks lift with h3, as bearer

=== one member that runs out of time fails the whole squad
actions:
  raid: {retry_after: 99, do: [{roles: {scout: {order: toil, timeout: 1}, porter: toil}}]}
  toil: {on_request: true, do: [{wait: 9}]}
agents: {team: {actions: [raid]}, hand: {actions: [toil]}}
entities: {alpha: {agent: team}, ana: {agent: hand}, bo: {agent: hand}}
> skip 0.5
> run 1.5
1 alpha closes toil with ana: failed, as it has timed out
1 alpha closes toil with bo: interrupted, as it is withdrawn
1 alpha stops raid: failed, as `scout` has timed out
1 ana stops toil(alpha): interrupted, as `toil` is no longer asked for
1 ana leaves toil(alpha): interrupted, as `toil` is no longer asked for
1 bo stops toil(alpha): interrupted, as `toil` is no longer asked for
1 bo leaves toil(alpha): interrupted, as `toil` is no longer asked for

=== an order that is met already is done, and a dead member is replaced
variables: {armed: bool}
actions:
  muster: {cooldown: 99, do: [{roles: {all: {order: be_armed, count: 2}}}]}
  arm: {effects: [armed = true], do: [{wait: 1}]}
goals: {be_armed: {on_request: true, conditions: [armed]}}
agents: {team: {actions: [muster]}, hand: {actions: [arm], goals: [be_armed]}}
entities: {alpha: {agent: team}, ana: {agent: hand, state: {armed: true}}, bo: {agent: hand}, cy: {agent: hand}}
> run 0.5
0 alpha starts muster
0 alpha asks be_armed with ana, as all
0 alpha asks be_armed with bo, as all
0.25 alpha closes be_armed with ana: succeeded
0.25 bo accepts be_armed with alpha
0.25 bo plans be_armed: arm
0.25 bo starts arm
> despawn bo
> skip 0.25
> run 2
0.75 cy accepts be_armed with alpha
0.75 cy plans be_armed: arm
0.75 cy starts arm
1.75 cy stops arm: succeeded
1.75 cy leaves be_armed: succeeded
1.75 alpha closes be_armed with cy: succeeded
1.75 alpha stops muster: succeeded

=== members and their squad know what one of them sees, for as long as it does
sensors: {sight: {tags: [enemy], radius: 5, every: 0}}
actions: {watch: {target: {sensor: sight}, while: ["age(sight, target) < 1"], do: [{wait: 99}]}}
agents:
  team: {members: red, shares: [sight], actions: [watch]}
  soldier: {sensors: [sight], actions: [watch]}
entities:
  alpha: {agent: team, position: [50, 0, 0]}
  ana: {agent: soldier, tags: [red]}
  bo: {agent: soldier, tags: [red], position: [20, 0, 0]}
  cy: {agent: soldier, position: [20, 0, 0]}
  orc: {tags: [enemy], position: [50, 0, 0]}
> run 1
> set orc.position 1 0 0
> run 2
1 alpha starts watch(orc)
1 ana starts watch(orc)
1 bo starts watch(orc)
> set orc.position 50 0 0
> run 1
3.25 alpha stops watch(orc): failed, as `age(sight, target) < 1` is false
3.25 ana stops watch(orc): failed, as `age(sight, target) < 1` is false
3.25 bo stops watch(orc): failed, as `age(sight, target) < 1` is false

=== a call for help is heard by those in reach
variables: {hurt: bool}
sensors: {ears: {hears: help, radius: 10, remember: 1}}
actions:
  cry: {requires: [hurt], cooldown: 99, do: [{emit: ouch}, {wait: 1}, {emit: help}]}
  aid: {target: {sensor: ears}, cooldown: 99}
agents: {soldier: {sensors: [ears], actions: [cry, aid]}}
entities:
  ana: {agent: soldier, state: {hurt: true}}
  bo: {agent: soldier, position: [9, 0, 0]}
  cy: {agent: soldier, position: [11, 0, 0]}
> run 3
0 ana starts cry
0 ana emits ouch
1 ana emits help
1 ana stops cry: succeeded
1 bo starts aid(ana)
1 bo stops aid(ana): succeeded

=== a leader does not drop its orders to help those who carry them out
variables: {ammo: int}
actions:
  lead: {cooldown: 9, do: [{roles: {gunner: fire}}]}
  give: {on_request: true, priority: 2, effects: [asker.ammo += 1]}
  ask: {use: step, request: give, retry_after: 9}
  fetch: {use: step, cost: 5, effects: [ammo += 1]}
  fire: {on_request: true, requires: [ammo > 0]}
agents: {leader: {actions: [lead, give]}, soldier: {actions: [fire, ask, fetch]}}
entities: {ana: {agent: leader}, bo: {agent: soldier}}
> run 2
0 ana starts lead
0 ana asks fire with bo, as gunner
0.25 bo accepts fire with ana
0.25 bo plans fire(ana): ask(ana), fire(ana)
0.25 bo starts ask(ana)
0.25 bo asks give with ana
0.5 bo closes give with ana: failed, as it is declined
0.5 bo stops ask(ana): failed, as `give` is declined
0.75 bo plans fire(ana): fetch, fire(ana)
0.75 bo starts fetch
0.75 bo stops fetch: succeeded
1 bo starts fire(ana)
1 bo stops fire(ana): succeeded
1 bo leaves fire(ana): succeeded
1 ana closes fire with bo: succeeded
1.25 ana stops lead: succeeded

=== a helper does not order the agent that it works for
actions:
  ask: {request: build, cooldown: 9}
  build: {on_request: true, do: [{roles: {porter: carry}}]}
  carry: {on_request: true, priority: 2}
agents: {owner: {actions: [ask, carry]}, foreman: {actions: [build]}, hand: {actions: [carry]}}
entities: {ana: {agent: owner}, bo: {agent: foreman}, cy: {agent: hand}}
> run 1.5
0 ana starts ask(bo)
0 ana asks build with bo
0.25 bo accepts build with ana
0.25 bo plans build(ana): build(ana)
0.25 bo starts build(ana)
0.25 bo asks carry with cy, as porter
0.5 cy accepts carry with bo
0.5 cy plans carry(bo): carry(bo)
0.5 cy starts carry(bo)
0.5 cy stops carry(bo): succeeded
0.5 cy leaves carry(bo): succeeded
0.5 bo closes carry with cy: succeeded
0.75 bo stops build(ana): succeeded
0.75 bo leaves build(ana): succeeded
0.75 ana closes build with bo: succeeded
1 ana stops ask(bo): succeeded

=== a squad whose member despawns the target succeeds
variables: {is_quick: bool}
actions:
  hunt: {target: {tag: wolf}, do: [{roles: {hunter: {order: slay(target), count: 2}}}, {emit: cheer}]}
  slay: {on_request: true, target: {tag: wolf}, do: [{wait: "choose(is_quick, 0.5, 9)"}, {despawn: target}, {wait: 0.5}]}
agents: {team: {actions: [hunt]}, hunter: {actions: [slay]}}
entities: {alpha: {agent: team}, ana: {agent: hunter, state: {is_quick: true}}, bo: {agent: hunter}, wolf: {tags: [wolf]}}
> run 2
0 alpha starts hunt(wolf)
0 alpha asks slay(wolf) with ana, as hunter
0 alpha asks slay(wolf) with bo, as hunter
0.25 ana accepts slay(wolf) with alpha
0.25 ana plans slay(alpha, wolf): slay(alpha, wolf)
0.25 ana starts slay(alpha, wolf)
0.25 bo accepts slay(wolf) with alpha
0.25 bo plans slay(alpha, wolf): slay(alpha, wolf)
0.25 bo starts slay(alpha, wolf)
0.5 bo stops slay(alpha, wolf): target_lost, as `target` is gone
0.5 bo leaves slay(alpha, wolf): target_lost, as `target` is gone
0.75 alpha closes slay(wolf) with bo: succeeded
0.75 wolf vanishes
1.25 ana stops slay(alpha, wolf): succeeded
1.25 ana leaves slay(alpha, wolf): succeeded
1.25 alpha closes slay(wolf) with ana: succeeded
1.25 alpha emits cheer
1.25 alpha stops hunt(wolf): succeeded

=== a member that is asleep does not share what it saw last
sensors: {sight: {tags: [orc], radius: 5}}
actions: {aim: {target: {sensor: sight}, while: [count(sight) > 0], do: [{wait: 99}]}}
agents: {team: {members: scout, shares: [sight], actions: [aim]}, scout: {tags: [scout], sensors: [sight]}}
entities: {alpha: {agent: team}, ana: {agent: scout}, orc: {tags: [orc]}}
> run 0.5
0 alpha starts aim(orc)
> detail ana 0
> run 1
0.75 alpha stops aim(orc): failed, as `count(sight) > 0` is false
