# A crowd unlike crowd.yaml, so that tuning serves more than one shape: three types of agent,
# formula curves, computed inputs, ints and enums, conditions, tiers, several ways of combining and
# selecting, and short actions that keep ending and starting.
variables:
  health: {type: float, min: 0, max: 100, rate: -1}
  stamina: {type: float, min: 0, max: 100, rate: -3}
  ammo: {type: int, min: 0, max: 30}
  morale: {type: float, min: 0, max: 1}
  stance: {type: enum, values: [calm, wary, fierce]}
  armour: {type: int, min: 0, max: 10}
  stock: {type: int, min: 0, max: 50}
  alarm: {type: float, shared: true, default: 0.4}

considerations:
  hurt:
    input: 1 - health / 100
    curve: {shape: logistic, slope: 1, exponent: 1, y_shift: 0.01}
  fresh:
    input: stamina
    bookends: [-10, 100]
    curve: {shape: polynomial, exponent: 2}
  tired: {input: stamina, bookends: [0, 110], curve: inverse}
  brave:
    input: clamp(morale + alarm * 0.5, 0.05, 1)
    curve: [[0, 0.1], [0.2, 0.2], [0.4, 0.7], [0.6, 0.75], [0.8, 0.9], [1, 1]]
  near:
    input: distance(self, target)
    bookends: [0, 400]
    curve: {shape: polynomial, slope: -1, exponent: 0.5, y_shift: 1}
  weaker:
    input: target.health * (1 + target.armour / 10) - health
    bookends: [-100, 220]
    curve: inverse
  stocked: {input: target.stock, bookends: [0, 50]}

actions:
  shoot:
    target: {tag: monster}
    requires:
      - ammo > 0
      - distance(self, target) < 120
    considerations:
      - near
      - weaker
      - brave
      - fresh
      - {input: ammo, bookends: [-10, 30]}
    effects:
      - ammo -= 1
    do:
      - wait: 0.5
  charge:
    target: {tag: monster}
    requires:
      - stance != calm
    considerations: [near, weaker, fresh]
    priority: 0.6
    cooldown: 1
    do:
      - move_to: {to: target, within: 10}
  resupply:
    target: {tag: depot}
    considerations:
      - near
      - stocked
      - {input: ammo, bookends: [0, 31], curve: decay}
    effects:
      - ammo = 30
    do:
      - wait: 2
  bandage:
    tier: 1
    requires:
      - health < 15
    considerations: [hurt]
    effects:
      - health += 60
    do:
      - locked:
          - wait: 1
  rest:
    considerations: [tired, hurt]
    priority: 0.5
    effects:
      - stamina += 40
    do:
      - wait: 1.5
  patrol:
    considerations: [fresh, brave]
    priority: 0.3
    do:
      - wander: 5

agents:
  archer:
    think_every: 0
    actions: [shoot, resupply, bandage, rest]
  knight:
    combine: geometric_mean
    think_every: 0
    state: {stance: fierce}
    actions: [charge, bandage, rest, patrol]
  scout:
    combine: per_axis
    think_every: 0
    select: weighted_random
    state: {stance: wary}
    actions: [shoot, charge, resupply, rest, patrol]

scenarios:
  crowd:
    spawn:
      - tags: [monster]
        count: 13
        spread: 100
        state:
          health: random(50, 100)
          armour: random(0, 10)
      - tags: [depot]
        count: 3
        spread: 100
        state:
          stock: random(10, 50)
      - agent: archer
        count: 2500
        spread: 100
        state: &mixed
          health: random(0, 100)
          stamina: random(0, 100)
          ammo: random(0, 30)
          morale: random(0.0, 1.0)
      - {agent: knight, count: 1500, spread: 100, state: *mixed}
      - {agent: scout, count: 1000, spread: 100, state: *mixed}
