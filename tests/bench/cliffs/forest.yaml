# Goes with puzzle.yaml, whose puzzler makes sure that some tick uses the whole planning budget. A
# gatherer tries for seven logs, which may end as `limit`, then gets one. A feller has no plan for
# any tree, and must try each. The benchmark plants the trees.
variables:
  at: entity
  wood: int
  logs: {type: int, min: 0, max: 3}
actions:
  walk:
    target: {tag: tree}
    cost: 1 + distance(self, target)
    effects: [at = target]
  chop:
    target: {tag: tree}
    requires: [at == target, target.logs > 0]
    effects: [target.logs -= 1, wood += 1]
  scavenge: {effects: [wood += 1]}
goals:
  hoard:
    requires: [time() >= 0.6]
    conditions: [wood >= 7]
    priority: 2
    cooldown: 10000
    retry_after: 10000
  gather:
    requires: [time() >= 0.6]
    conditions: [wood >= start(wood) + 1]
    cooldown: 10000
  fell:
    target: {tag: tree}
    requires: [time() >= 0.6]
    conditions: [target.logs == 0]
    retry_after: 10000
agents:
  gatherer: {actions: [walk, chop], goals: [hoard, gather]}
  feller: {actions: [scavenge], goals: [fell]}
