# One of everything that the package reads or writes.
tables:
  items:
    columns:
      weight: {type: float, default: 1}
      needs: {type: int, per: items}
    rows:
      log: {weight: 2.5}
      plank: {needs: {log: 2}}

variables:
  hunger: {type: float, min: 0, max: 100, doc: Eating stills it.}
  coins: {type: int, default: 3}
  armed: {type: bool}
  mood: {type: enum, values: [calm, angry]}
  motto: {type: string}
  friend: {type: entity}
  holding: {type: items}
  stock: {type: int, per: items}
  trust: {type: float, per: entity}
  alarm: {type: bool, shared: true}

profiles:
  hard: {}

sensors:
  ears: {manual: true, remember: 10}

actions:
  eat:
    considerations: [{input: hunger, bookends: [0, 100]}]
    effects: [hunger = 0]
    do: [{wait: 0.5}, {emit: "ate(coins, mood)"}]
  rest: {priority: 0.25, do: [{wait: 10}]}
  buy:
    requires: [coins >= 2]
    effects: [coins -= 2, armed = true]
    do: [{wait: 1}]
  greet:
    params: {whom: entity, times: int}
    do: [{wait: 1}]

goals:
  be_armed: {conditions: [armed], priority: 0.1}

agents:
  camper: {actions: [eat, rest, greet], sensors: [ears]}
  soldier: {actions: [buy], goals: [be_armed]}

scenarios:
  night:
    spawn:
      - {name: ann, agent: camper, tags: [cook], state: {hunger: 80}}
