# Everything that agents do together, at once and at cross purposes.
constants: {reach: 7, pace: 3, greed: 1}
profiles:
  easy: {constants: {reach: 4, pace: 2}, priorities: {give: 3}}
  keen: {constants: {reach: 10, greed: 2}, priorities: {stock: greed * 2}}
variables:
  wood: {type: int, min: 0, max: 9}
  hunger: {type: float, min: 0, max: 10, rate: 0.8}
  motto: string
  mood: {type: enum, values: [calm, bold, wary]}
maps:
  threat: {size: [40, 40], cell: 2, half_life: 1, every: 0.3, sources: {tag: beast, radius: reach, falloff: smoothstep}}
  appeal: {size: [30, 30], cell: 3, mix: {threat: -1}, sources: {tag: table, radius: 9}}
sensors:
  sight: {radius: reach, remember: 0.5, max: 8, every: 0.2}
  alert: {tags: [beast], radius: 5}
  ears: {hears: help, radius: reach * 2, remember: 1}
  crew: {tags: [hand], radius: 14, max: 5, every: 0.5}
considerations:
  cheap: {input: plan_cost(), bookends: [0, reach * 3], curve: inverse}
actions:
  give:
    on_request: true
    pass_on: {sensor: sight}
    considerations: [cheap]
    requires: [wood >= 1, hunger < 5]
    effects: [wood -= 1, asker.wood += 1]
    do: [{move_to: {to: asker, within: 3}}, {locked: [{wait: 0.2}]}]
  feed:
    on_request: true
    priority: 0.8
    params: {manner: {values: [calm, bold]}}
    effects: [asker.hunger = 0, asker.mood = manner]
    do: [{wait: 0.3}]
  ask_wood:
    request: {action: give, from: {sensor: sight, nearest: 2}, timeout: 3, patience: 0.2}
    learn: {per_target: true, half_life: 3, from: sight, trust: 0.5}
  ask_food: {request: {action: feed, from: {sensed: true, nearest: 2}, timeout: 2}}
  chop:
    cost: 3
    learn: {by: type, min: 0.5, half_life: 5}
    effects: [wood += 1]
    do: [{check: ["random(0, 1) < 0.7"]}, {wait: 0.6}]
  eat:
    offered_by: {tag: table, claim: true}
    cost: 2 + influence(threat, self)
    expects: [position = target.position]
    effects: [hunger = 0]
    do: [{move_to: target}]
  burn: {use: option, priority: 1.5, requires: [wood >= 2], effects: [wood = 0]}
  retreat:
    requires: ["influence(threat, self) > 0.5"]
    params: {spot: {around: self, radius: 4, spacing: 2}}
    considerations: [{input: "influence(appeal, spot)", bookends: [-2, 2]}]
    priority: 4
    cooldown: 2
    do: [{emit: help}, {move_to: spot}]
  aid: {use: option, target: {sensor: ears}, priority: 0.3, cooldown: 1, do: [{move_to: target}]}
  cover: {on_request: true, priority: 1.2, target: {tag: beast}, do: [{face: target}, {wait: 9}]}
  slay:
    target: {sensor: alert}
    effects: [mood = wary]
    do: [{move_to: {to: target, within: 2}}, {wait: 0.3}]
  hunt:
    target: {sensor: alert}
    retry_after: 0.5
    do:
      - roles:
          killer: {order: kill(target), prefer: "-distance(member, target)", timeout: 3, patience: 0.3}
          guard: {order: cover(target), count: 0, max: 2, supports: true, where: "not doing(member, eat)"}
      - despawn: target
  supply:
    priority: 0.5
    cooldown: 1
    do: [{together: [{roles: {porter: give}}, {roles: {cook: {order: feed(bold), count: 2}}}]}]
  breed: {cooldown: 4, do: [{spawn: {tags: [beast], spread: 10}}]}
  roam: {do: [{wander: {radius: 12, around: [0, 0, 0]}}]}
goals:
  stock: {conditions: [wood >= 2], considerations: [cheap], retry_after: 0.4}
  dine: {conditions: [hunger < 6], priority: 1.1, retry_after: 0.4}
  kill: {on_request: true, priority: 2, target: {tag: beast}, conditions: [mood == wary]}
agents:
  hand:
    tags: [hand]
    speed: pace
    state: {hunger: "random(0, 9)"}
    sensors: [sight, alert, ears]
    actions: [give, feed, ask_wood, ask_food, chop, burn, retreat, aid, cover, slay]
    goals: [stock, dine, kill]
    default_action: roam
  miser: {extends: hand, profile: keen, actions: [{give: {priority: 0}}]}
  team: {members: {sensor: crew}, shares: [alert], actions: [hunt, supply]}
  lair: {actions: [breed], without: [eat]}
scenarios:
  hamlet:
    spawn:
      - {agent: hand, count: 7, spread: 6}
      - {agent: miser, count: 2, spread: 6}
      - {agent: team, count: 2, spread: 3}
      - {agent: lair}
      - {tags: [table], count: 2, spread: 8}
  crowd:
    profile: easy
    spawn:
      - {agent: hand, count: 280, spread: 25}
      - {agent: miser, count: 40, spread: 25}
      - {agent: team, count: 12, spread: 20}
      - {agent: lair, count: 5, spread: 15}
      - {tags: [table], count: 20, spread: 25}
    events: [{at: 2, set: world_profile = keen}]
