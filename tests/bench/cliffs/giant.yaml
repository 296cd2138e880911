# One guard sees the whole world, with a sensor of its own. In the hard twin it has the common
# sensor, and a profile.
constants: {range: 10}
profiles:
  tall: {constants: {range: 100000}}
sensors:
  sight: {tags: [crate], radius: range, max: 8, every: 0}
  far: {tags: [crate], radius: 100000, max: 8, every: 0}
actions:
  stroll: {requires: [count(sight) >= 1], do: {wander: 1}}
  survey: {requires: [count(far) == 8], do: {wait: 0.2}}
agents:
  guard: {sensors: [sight], actions: [stroll]}
  giant: {sensors: [far], actions: [survey]}
scenarios:
  depot:
    spawn:
      - {agent: guard, count: 4000, spread: 149.58}
      - {tags: [crate], count: 4000, spread: 159.58}
      - {agent: giant, position: [319.15, 0, 0]}
