# Uses every key of requests, squads, smart objects, maps, learning and profiles.
constants: {reach: 8, twice: reach * 2}
variables:
  wood: {type: int, min: 0}
  hurt: {type: bool, external: true}
  pinned: bool
profiles:
  easy:
    doc: For a first game.
    constants: {reach: 4}
    priorities: {stock: 0.5, cry: 2}
  hard: {constants: {reach: 12}}
sensors:
  sight: {radius: twice}
  ears: {hears: [help], radius: 30}
maps:
  threat:
    size: [40, 20]
    center: [5, 0, 0]
    cell: 2
    half_life: 3
    every: 0.5
    sources: {tag: enemy, where: not pinned, radius: reach, strength: 2, falloff: decay}
  safety: {size: [40, 20], blend: max, mix: {threat: -1}}
considerations:
  cheap: {input: plan_cost(), bookends: [0, twice], curve: inverse}
actions:
  give:
    on_request: true
    offered_to: crew
    pass_on: {tag: crew, nearest: 3}
    params: {amount: {range: [1, 2]}}
    requires: wood >= amount
    effects: [wood -= amount, asker.wood += amount]
  ask:
    request: {action: give, from: {sensed: true}, timeout: 9, patience: 1}
    requires: helper.wood >= amount
    learn: {per_target: true, by: type, from: sight, trust: 0.5, min: 0.5, max: 4}
  chop:
    offered_by: {tag: tree, claim: true}
    cost: 1 + learned(ask, target)
    effects: wood += 1
  cry:
    use: option
    requires: hurt and profile != hard
    do: {emit: help}
  hide:
    params:
      spot: {around: self, radius: reach, spacing: 2}
    considerations:
      - input: influence(safety, spot)
        bookends: [-2, 0]
    do: {move_to: spot}
  suppress:
    on_request: true
    target: {tag: enemy}
    params: {pace: {values: [slow, fast]}}
    effects: target.pinned = true
  raid:
    target: {sensor: sight, tag: enemy}
    do:
      - roles:
          runner: {order: flank(target), prefer: member.wood, timeout: 20, patience: 1}
          gunner:
            order: suppress(target, fast)
            tag: crew
            where: not member.hurt
            count: 0
            max: 2
            supports: true
  sneak: {target: {tag: enemy}, effects: target.pinned = true}
goals:
  stock: {conditions: wood >= 2, considerations: cheap}
  flank: {on_request: true, target: {tag: enemy}, conditions: target.pinned}
agents:
  hand:
    tags: crew
    profile: easy
    sensors: [sight, ears]
    actions: [give, ask, cry, hide, suppress, sneak]
    goals: [stock, flank]
  team: {members: crew, shares: sight, actions: raid}
scenarios:
  camp:
    profile: hard
    spawn:
      - {name: ana, agent: hand, profile: none}
      - {name: bo, agent: hand, state: {wood: 2}}
      - {name: alpha, agent: team}
      - {name: orc, tags: enemy, position: [3, 0, 0]}
    events: {at: 5, set: world_profile = easy}
tests:
  wood is asked for:
    scenario: camp
    agent: ana
    goal: stock
    profile: easy
    expect:
      plan:
        - ask(bo, 2)
