# A reactive behaviour tree of 39 nodes: 5 selectors, 11 sequences, 11 conditions and 12 leaves.
variables:
  health: {type: float, min: 0, max: 100, rate: -3}
  threat: {type: float, min: 0, max: 100, rate: 6}
  noise: {type: float, min: 0, max: 100, rate: 7}
  hunger: {type: float, min: 0, max: 100, rate: 4}
  thirst: {type: float, min: 0, max: 100, rate: 3}
  fatigue: {type: float, min: 0, max: 100, rate: 2}
  ammo: int
  kits: int
  food: int
  done: int
actions:
  survive: {while: [health < 25], select: first, options: [heal, flee]}
  heal: {requires: [kits > 0], while: [kits > 0], do: {wait: 1}, effects: [kits -= 1, health = 90, done += 1]}
  flee: {do: {wait: 2}, effects: [health = 60, kits += 2, done += 1]}
  fight: {while: [threat > 60], select: first, options: [shoot, punch, reload]}
  shoot: {requires: [ammo > 0], while: [ammo > 0], do: {wait: 0.5}, effects: [ammo -= 1, threat -= 40, done += 1]}
  punch: {requires: [threat > 90], while: [threat > 90], do: {wait: 0.7}, effects: [threat -= 50, done += 1]}
  reload: {do: {wait: 1.5}, effects: [ammo = 4, done += 1]}
  investigate: {while: [noise > 70], select: first, options: [search, listen]}
  search: {requires: [fatigue < 50], while: [fatigue < 50], do: {wait: 2}, effects: [noise = 0, done += 1]}
  listen: {do: {wait: 1}, effects: [noise = 20, done += 1]}
  feed: {while: [hunger > 80], select: first, options: [eat, forage]}
  eat: {requires: [food > 0], while: [food > 0], do: {wait: 1}, effects: [food -= 1, hunger = 0, done += 1]}
  forage: {do: {wait: 2}, effects: [food += 2, done += 1]}
  drink: {requires: [thirst > 80], while: [thirst > 80], do: {wait: 1}, effects: [thirst = 0, done += 1]}
  rest: {requires: [fatigue > 85], while: [fatigue > 85], do: {wait: 3}, effects: [fatigue = 0, done += 1]}
  patrol: {do: {wait: 4}, effects: [done += 1]}
agents:
  guard:
    select: first
    think_every: 0
    actions: [survive, fight, investigate, feed, drink, rest, patrol]
scenarios:
  camp:
    spawn:
      agent: guard
      count: 10000
      state:
        health: random(0, 100)
        threat: random(0, 100)
        noise: random(0, 100)
        hunger: random(0, 100)
        thirst: random(0, 100)
        fatigue: random(0, 100)
