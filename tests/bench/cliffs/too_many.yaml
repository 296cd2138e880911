# An option that is left out at each think: with spice one parameter has no value, and with food in
# its place there are too many combinations.
variables:
  hunger: {type: float, min: 0, max: 100}
actions:
  eat: {requires: [hunger >= 1], do: {wait: 0.2}}
  mix: {params: {a: {tag: food}, b: {tag: food}, c: {tag: spice}}}
agents:
  villager: {tags: [villager], actions: [eat]}
  cook: {extends: villager, actions: [mix]}
scenarios:
  feast:
    spawn:
      - {agent: villager, count: 1000, spread: 100, state: {hunger: 1}}
      - {agent: cook, count: 20, spread: 100, state: {hunger: 1}}
      - {tags: [food], count: 50, spread: 100}
