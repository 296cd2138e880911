# A little of everything at once. Tests pin its hash and keep a snapshot of it, so leave it as it is.
variables:
  hunger: {type: float, min: 0, max: 100, rate: 2 + wood * 0.1}
  energy: {type: int, min: 0, max: 50, default: 30, rate: -1.5}
  money: {type: float, step: 0.01}
  wood: {type: int, min: 0}
  health: {type: int, default: 3}
  axe: bool
  mood: {type: enum, values: [good, tired, scared]}
  motto: {type: string, default: none yet}
  load: entity
  alarm: {type: float, shared: true, min: 0, max: 1, rate: -0.2}

sensors:
  sight: {tags: [wolf, folk], radius: 9, fov: 200, remember: 1, max: 4}
  nose: {tags: [food], box: [24, 4, 24], every: 0.5, where: [target.parent == none]}
  hearing: {manual: true, remember: 3}

considerations:
  close:
    input: distance(self, target)
    bookends: [0, 20]
    curve: {shape: logistic, slope: -1, y_shift: 1}
  hungry: {input: hunger, bookends: [20, 100], curve: {shape: polynomial, exponent: 1.7}}

actions:
  idle:
    do:
      - race: [{wander: 4}, {wait: "random(0.5, 2)"}]
  eat:
    target: {sensor: nose, claim: true}
    considerations: [hungry, close]
    priority: 3
    effects: [hunger = 0]
    finally: [load = none]
    do:
      - move_to: target
      - set: [target.parent = self, load = target]
      - locked: [{call: play("chew")}, {despawn: target}]
  flee:
    target: {sensor: sight, tag: wolf}
    considerations:
      - close
      - {input: danger(target), curve: {keys: [[0, 0.1], [0.4, 0.8], [1, 1]], between: smooth}}
    tier: 1
    cooldown: 2
    effects: [alarm += 0.1, mood = scared]
    do:
      - together:
          - move_to: {to: position + normalize(position - target.position) * 3, speed: 5}
          - emit: scream
  chat:
    target: {sensor: sight, tag: folk}
    considerations: [close, {input: alarm, curve: {shape: normal}}]
    while: [target.mood != scared]
    cooldown: 3
    effects: [motto = target.motto, mood = good]
    do:
      - face: target
      - first_of:
          - race: [{call: ask(mood)}, {wait: 1}]
          - wait: 0.2
  look_into:
    target: {sensor: hearing}
    considerations: [{input: "age(hearing, target)", bookends: [0, 3], curve: {shape: sine}}]
    do: [{face: target}, {wait: 0.3}, {forget: target}]
  go:
    params: {place: {tag: place}}
    cost: distance(self, place) * 0.1
    expects: [position = place.position]
    do: [{move_to: place}]
  buy_axe:
    requires: ["distance(self, shop) <= 1"]
    effects: [axe = true, money -= 0.35]
    do: [{wait: 0.25}]
  chop:
    requires: [axe, "distance(self, woods) <= 1"]
    effects: [wood += 1]
    do: [{call: play("chop")}]
  sell:
    requires: [wood > 0, "distance(self, shop) <= 1"]
    effects: [wood -= 1, money += 1.1]
  sleep:
    target: {tag: bed, claim: true, nearest: 3}
    effects: [energy = 50, mood = good]
    do: [{move_to: target}, {wait: 1}]
  bite:
    target: {sensor: sight, tag: folk}
    considerations: [close]
    cooldown: 1
    effects: [target.health -= 1]
    do:
      - race: [{move_to: {to: target, within: 1}}, {wait: 1.5}]
  perish:
    use: option
    tier: 2
    requires: [health <= 0]
    do:
      - spawn: {tags: [food]}
      - spawn: {agent: villager, position: shop.position, spread: 5}
      - despawn: self
  grow:
    cooldown: 2
    do: [{spawn: {tags: [food], spread: 15}}]

goals:
  earn: {priority: 0.4, conditions: [money >= start(money) + 2]}
  rest:
    considerations: [{input: energy, bookends: [0, 25], curve: inverse}]
    conditions: [energy >= 40]

agents:
  villager:
    tags: [folk]
    speed: 4
    sensors: [sight, nose, hearing]
    actions: [eat, flee, chat, look_into, go, buy_axe, chop, sell, sleep, perish]
    goals: [earn, rest]
    default_action: idle
  gossip:
    extends: villager
    without: [earn]
    select: weighted_top_n
    combine: geometric_mean
    think_every: 0
    state: {motto: have you heard}
  wolf: {tags: [wolf], speed: 3, sensors: [sight], actions: [bite], default_action: idle, select: weighted_random}
  orchard: {actions: [grow]}

entities:
  shop: {tags: [place], position: [4, 0, 0]}
  woods: {tags: [place], position: [-5, 0, 3], agent: orchard}

scenarios:
  hamlet:
    spawn:
      - {name: ana, agent: villager, state: {hunger: 70}}
      - {agent: villager, count: 4, spread: 12, state: {energy: "random(5, 50)"}}
      - {agent: gossip, count: 2, spread: 6}
      - {agent: wolf, spread: 15}
      - {tags: [bed], count: 2, spread: 8}
    events:
      - {at: 1, sense: {sensor: hearing, target: woods}}
      - {at: 6, spawn: {agent: wolf}, set: alarm = 1}
  crowd:
    spawn:
      - agent: villager
        count: 300
        spread: 60
        state: {hunger: "random(0, 90)", energy: "random(5, 50)"}
      - {agent: gossip, count: 300, spread: 60}
      - {agent: wolf, count: 30, spread: 60}
      - {tags: [bed], count: 40, spread: 50}
      - {tags: [food], count: 100, spread: 60}
    events:
      - {at: 2, sense: {sensor: hearing, target: shop}}
