variables:
  hunger_N: {type: float, min: 0, max: 100, rate: 0.5}
  wood_N: {type: int, min: 0, max: 20}
  coins_N: {type: int, min: 0}
  has_axe_N: bool
  mood_N: {type: enum, values: [calm, cross]}
considerations:
  hungry_N:
    doc: Rises slowly at first, then takes over.
    input: hunger_N
    bookends: [0, 100]
    curve: [[0, 0.1], [0.5, 0.3], [1, 1]]
  close_N:
    input: distance(self, target)
    bookends: [0, 30]
    curve: {shape: polynomial, slope: -1, exponent: 2, y_shift: 1}
sensors:
  sight_N: {tags: [folk_N], radius: 30, fov: 120, remember: 3}
actions:
  eat_N:
    requires:
      - coins_N >= 2
    considerations: [hungry_N]
    effects:
      - hunger_N = 0
      - coins_N -= 2
      - mood_N = calm
    do:
      - wait: 2
  quarrel_N:
    target: {sensor: sight_N}
    requires:
      - mood_N == calm and target.coins_N > coins_N + 10
    considerations:
      - close_N
      - {input: target.hunger_N, bookends: [0, 100], curve: inverse}
    cooldown: 20
    effects:
      - mood_N = cross
    do:
      - move_to: {to: target, within: 2}
      - face: target
      - wait: 1
  fetch_axe_N:
    cost: 2
    requires:
      - not has_axe_N
    effects:
      - has_axe_N = true
    do:
      - wander: 5
  chop_N:
    cost: 3 + hunger_N / 50
    requires:
      - has_axe_N
      - wood_N < 20
    effects:
      - wood_N += 5
    do:
      - wait: 3
  sell_N:
    requires:
      - wood_N >= 10
    effects:
      - coins_N += wood_N * 2
      - wood_N = 0
    do:
      - wait: 1
  idle_N:
    do:
      - wait: 1
goals:
  earn_N:
    priority: 0.5
    conditions:
      - coins_N >= start(coins_N) + 20
agents:
  woodcutter_N:
    tags: [folk_N]
    sensors: [sight_N]
    actions: [eat_N, quarrel_N, fetch_axe_N, chop_N, sell_N]
    goals: [earn_N]
    default_action: idle_N
