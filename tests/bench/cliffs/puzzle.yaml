# A goal that has a plan, which takes the default budget of many ticks to find.
variables:
  dial0: &dial {type: int, min: 0, max: 17}
  dial1: *dial
  dial2: *dial
  dial3: *dial
actions:
  turn0: {requires: [dial0 < 17], effects: [dial0 += 1]}
  turn1: {requires: [dial1 < 17], effects: [dial1 += 1]}
  turn2: {requires: [dial2 < 17], effects: [dial2 += 1]}
  turn3: {requires: [dial3 < 17], effects: [dial3 += 1]}
goals:
  solve:
    requires: [time() >= 0.6]
    conditions: [dial0 == 17, dial1 == 17, dial2 == 17, dial3 == 17]
agents:
  puzzler:
    think_every: 0
    planner: {search: forward, heuristic: none}
    actions: [turn0, turn1, turn2, turn3]
    goals: [solve]
scenarios:
  puzzlers:
    spawn:
      - {agent: puzzler, count: 8, spread: 100}
      - {tags: [prop], count: 10000, spread: 100}
