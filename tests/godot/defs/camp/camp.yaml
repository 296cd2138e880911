tables:
  items:
    columns: {weight: float}
    from: items.tsv

variables:
  armed: bool
  ammo: {type: int, default: 3, min: 0, max: 10}
  hunger: {type: float, min: 0, max: 100}
  mood: {type: enum, values: [calm, angry]}
  motto: string
  home: vec3
  friend: entity
  stock: {type: int, per: items}
  grudge: {type: float, per: entity}
  alarm: {type: bool, shared: true}
  done: int

entities:
  well: {tags: [place], position: [4, 0, 0]}

profiles:
  hard: {}

methods:
  appeal: {returns: float}
  is_loaded: {returns: bool, reads: [ammo]}
  greeting: {params: [entity, items], returns: string}

handlers:
  work: {params: [string]}
  show_all: {params: [bool, int, float, vec3, entity, string]}

sensors:
  sight: {tags: [enemy], radius: 20, occluded: true}
  hearing: {manual: true, remember: 5}

actions:
  idle:
    do:
      - wait: 100
  job:
    params: {what: string}
    effects:
      - done += 1
    do:
      - call: work(what)
  job_on:
    params: {target: entity, what: string}
    do:
      - call: work(what)
  show:
    params: {whom: entity}
    do:
      - call: show_all(true, 2, 0.5, vec3(1, 2, 3), whom, greeting(whom, items.log))
  go:
    params: {place: vec3, gap: float}
    do:
      - move_to: {to: place, within: gap}
  follow:
    params: {whom: entity}
    do:
      - move_to: whom
  stroll:
    do:
      - wander: 30
  measure:
    params: {place: vec3}
    do:
      - set:
          - hunger = min(path_length(self, place), 100)
  measure_to:
    params: {whom: entity}
    do:
      - set:
          - hunger = min(path_length(self, whom), 100)
  shout:
    requires:
      - ammo > 0
    do:
      - emit: shouted(ammo, self)
  breed:
    do:
      - spawn: {agent: worker, position: [1, 0, 2], into: friend}
      - call: show_all(true, 2, 0.5, vec3(1, 2, 3), friend, "young")
  vanish:
    do:
      - despawn: self
  admire:
    target: {tag: enemy}
    considerations:
      - {method: appeal}
    do:
      - wait: 100
  load:
    effects:
      - ammo += 1
    do:
      - wait: 0.1
  arm:
    requires:
      - is_loaded()
    effects:
      - armed = true
    do:
      - wait: 0.1
  lend:
    on_request: true
    effects:
      - asker.armed = true
    do:
      - wait: 0.1
  borrow:
    request: lend
  hide:
    params:
      spot: {around: self, radius: 4, spacing: 4}
    considerations:
      - {input: 'influence(threat, spot)', bookends: [0, 2], curve: inverse}
    do:
      - wait: 100

maps:
  threat:
    size: [20, 20]
    sources: {tag: enemy, radius: 10}

goals:
  be_armed:
    conditions:
      - armed

agents:
  worker:
    speed: 4
    state: {hunger: 20}
    sensors: [sight, hearing]
    actions:
      - job
      - job_on
      - show
      - go
      - follow
      - measure
      - measure_to
      - stroll: {use: step}
      - shout: {use: step}
      - breed: {use: step}
      - vanish: {use: step}
    default_action: idle
  admirer:
    tags: [fan]
    state: {stock: {log: 2}}
    actions: [admire]
  soldier:
    actions: [load, arm]
    goals: [be_armed]
  borrower:
    actions: [borrow]
    goals: [be_armed]
  lender:
    actions: [lend]
  coward:
    actions: [hide]

levels:
  yard:
    size: [20, 20]
    walls:
      - {from: [0, 0, -5], to: [0, 0, 5]}

scenarios:
  party:
    spawn:
      - {tags: [guest], count: 3, spread: 5}
