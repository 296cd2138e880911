# Needs that drift for villagers only, without and with scenery.
variables:
  hunger: &need {type: float, min: 0, max: 100, rate: "0.5 * has_tag(self, villager)"}
  need0: *need
  need1: *need
  need2: *need
  need3: *need
  need4: *need
  need5: *need
  need6: *need
actions:
  eat: {requires: [hunger >= 1], effects: [hunger = 0], do: {wait: 0.2}}
agents:
  villager: {tags: [villager], actions: [eat]}
scenarios:
  easy:
    spawn:
      - &villagers {agent: villager, count: 1000, spread: 100, state: {hunger: "random(0.0, 1.0)"}}
  hard:
    spawn: [*villagers, {tags: [prop], count: 50000, spread: 100}]
