# A village without and with props, which use none of the variables that the benchmark adds.
variables:
  hunger: {type: float, min: 0, max: 100}
actions:
  eat: {requires: [hunger >= 1], effects: [hunger = 0], do: {wait: 0.2}}
agents:
  villager: {tags: [villager], actions: [eat]}
scenarios:
  easy:
    spawn:
      - &villagers {agent: villager, count: 100, spread: 100, state: {hunger: 1}}
  hard:
    spawn: [*villagers, {tags: [prop], count: 100000, spread: 100}]
