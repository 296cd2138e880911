# What agents do over time.
variables:
  alarm: {type: bool, shared: true}
  users: int
  starts: int
  shots: int
  busy: bool
  stored: bool
  axe: bool
  wood: int
  flying: bool
  swept: bool
  fatigue: {type: float, min: 0, max: 100, rate: -10}
  hunger: {type: int, rate: 0.3}

actions:
  idle: {do: [{wait: 1}]}
  panic: {tier: 1, requires: [alarm], do: [{wait: 100}]}
  stow:
    requires: [not stored, not busy]
    effects: [stored = true]
    finally: [busy = false]
    do:
      - locked:
          - set: busy = true
          - wait: 2
  daydream:
    finally: [busy = false]
    do:
      - set: [busy = true, starts += 1]
      - wait: 50
  shoot: {cooldown: 2, effects: [shots += 1], do: [{wait: 0.5}]}
  hide:
    target: {tag: cover, claim: true}
    considerations:
      - input: distance(self, target)
        bookends: [0, 100]
        curve: inverse
    do:
      - set: target.users += 1
      - wait: 100
  chase: {target: {tag: prey}, finally: [starts += 1], do: [{move_to: target}]}
  sleep:
    rescore: false
    considerations: [{input: fatigue, bookends: [0, 100]}]
    do: [{wait: 8}]
  patrol: {priority: 0.5, do: [{wait: 1}]}
  get_axe: {effects: [axe = true], do: [{wait: 1}]}
  chop: {requires: [axe], effects: [wood += 1], do: [{wait: 1}]}
  sweep: {effects: [swept = true], do: [{wait: 2}]}

goals:
  firewood: {conditions: [wood >= 4]}
  stay_calm: {priority: 9, conditions: [not alarm]}
  take_off: {priority: 7, conditions: [flying]}
  tidy: {priority: 2, conditions: [swept]}

agents:
  porter: {actions: [stow, panic], default_action: idle}
  dreamer: {actions: [daydream, panic]}
  gunner: {actions: [shoot], default_action: idle}
  soldier: {actions: [hide], default_action: idle}
  hound: {actions: [chase], default_action: idle}
  sentry: {actions: [sleep, patrol], state: {fatigue: 90}}
  woodsman: {actions: [get_axe, chop], goals: [firewood]}
  janitor: {actions: [sweep], goals: [stay_calm, take_off, tidy]}

scenarios:
  alarm_at_one:
    events: [{at: 1, set: alarm = true}]
  two_covers:
    spawn:
      - {name: first, agent: soldier}
      - {name: second, agent: soldier}
      - {name: wall, tags: [cover], position: [1, 0, 0]}
      - {name: crate, tags: [cover], position: [9, 0, 0]}
  vanishing_hare:
    spawn: [{name: hare, tags: [prey], position: [50, 0, 0]}]
    events: [{at: 1, despawn: hare}]
  stolen_axe:
    spawn: [{name: will, agent: woodsman}]
    events: [{at: 2.7, set: will.axe = false}]

tests:
  a locked step finishes before an urgent option starts:
    scenario: alarm_at_one
    agent: porter
    run: 4
    expect: {did: [stow], holds: [stored, not busy]}
  the running option is not restarted by thinking again:
    agent: dreamer
    run: 10
    expect: {holds: [starts == 1, busy]}
  finally runs on an interruption:
    scenario: alarm_at_one
    agent: dreamer
    run: 3
    expect: {holds: [starts == 1, not busy]}
  a cooldown counts seconds from the end:
    agent: gunner
    run: 7.5
    expect: {holds: [shots == 3]}
  two soldiers never share a cover:
    scenario: two_covers
    agent: first
    run: 3
    expect: {holds: [wall.users == 1, crate.users == 1]}
  a despawned target ends the action once:
    scenario: vanishing_hare
    agent: hound
    run: 4
    expect: {did: [idle], holds: [starts == 1]}
  a sleeper is not woken by his own falling score:
    agent: sentry
    run: 7.5
    expect: {never: [patrol]}
  a slow rate still moves an int:
    agent: gunner
    run: 11
    expect: {holds: [hunger == 3]}
  a broken plan is replaced:
    scenario: stolen_axe
    agent: will
    run: 10
    expect: {did: [get_axe, chop, get_axe, chop], holds: [wood == 4]}
  met and unreachable goals do not disturb a reachable one:
    agent: janitor
    run: 2.5
    expect: {did: [sweep], holds: [swept]}
