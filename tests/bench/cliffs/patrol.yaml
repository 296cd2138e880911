# Guards who stroll while they see enough. In a depot about 16 crates are within a guard's radius,
# and the guards keep clear of the edge.
sensors:
  sight: {tags: [crate], radius: 10, max: 8}
actions:
  stroll: {requires: [count(sight) >= 1], do: {wander: 1}}
agents:
  guard: {sensors: [sight], actions: [stroll]}
scenarios:
  small_depot:
    spawn:
      - &guards {agent: guard, count: 500, spread: 46.42}
      - {tags: [crate], count: 500, spread: 56.42}
  large_depot:
    spawn: [*guards, {tags: [crate], count: 100000, spread: 797.88}]
  among_scenery:
    spawn:
      - {agent: guard, count: 200, spread: 15.23}
      - {tags: [crate, full], count: 100, spread: 25.23}
      - {tags: [crate, empty], count: 100, spread: 25.23}
      - {tags: [prop], count: 100000, spread: 1000}
  spread_out:
    spawn:
      - {agent: guard, count: 5000, spread: 126.16}
      - {tags: [crate], count: 5000, spread: 126.16}
  in_one_spot:
    spawn:
      - {agent: guard, count: 5000, spread: 4}
      - {tags: [crate], count: 5000, spread: 4}
