# Agents that move and watch each other. Both scenarios have the same density: each agent sees about
# four others.
variables:
  hunger: {type: float, min: 0, max: 100, rate: 2}

sensors:
  sight: {tags: [grazer], radius: 6, max: 8, every: 0.2}

actions:
  roam:
    considerations:
      - {input: hunger, bookends: [0, 120], curve: inverse}
    do:
      - wander: 15
  greet:
    target: {sensor: sight}
    cooldown: 5
    considerations:
      - input: distance(self, target)
        bookends: [0, 6]
        curve: inverse
      - {input: target.hunger, bookends: [0, 100], curve: inverse}
    do:
      - move_to: {to: target, within: 1}
  graze:
    considerations:
      - {input: hunger, bookends: [60, 100]}
    effects:
      - hunger = 0
    do:
      - wander: 3

agents:
  grazer:
    tags: [grazer]
    speed: 2
    think_every: 0.2
    sensors: [sight]
    actions: [roam, greet, graze]

scenarios:
  small:
    spawn:
      - agent: grazer
        count: 10000
        spread: 300
        state: &mixed
          hunger: random(0, 100)
  large:
    spawn:
      - {agent: grazer, count: 100000, spread: 948.7, state: *mixed}
