# A little of everything. Only `worker` picks for itself; the game commands a `puppet`.
variables:
  armed: bool
  ammo: {type: int, default: 3, min: 0, max: 9, doc: Shots left.}
  heat: float
  mood: {type: enum, values: [calm, angry]}
  ally: entity
  motto: string
  home: vec3
  stock: {type: int, per: items}

tables:
  items:
    columns: {weight: float}
    rows: {log: {weight: 4}, axe: {weight: 2}}
  recipes:
    columns: {needs: {type: int, per: items}}
    rows: {forge: {needs: {log: 2}}}

sensors:
  hearing: {manual: true, remember: 5}

maps:
  threat: {size: [20, 20], sources: {tag: enemy, radius: 8}}

profiles:
  lazy: {priorities: {idle: 2}}

scenarios:
  raid: {spawn: [{name: orc, tags: [enemy, big], position: [3, 0, 0]}]}

actions:
  idle:
    considerations: [{input: ammo, bookends: [0, 30]}]
    do: {wait: 1}
  chop:
    effects: stock(log) += 1
    do: {wait: 1}
  greet:
    params: {whom: entity, times: int}
    do: {wait: 1}

goals:
  gather: {conditions: stock(log) >= 2}
  arm: {conditions: armed, priority: 0.01}

agents:
  worker: {sensors: [hearing], actions: [idle, chop], goals: [gather, arm]}
  puppet: {actions: [greet]}
