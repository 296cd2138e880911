# A flat level with all that one can have: doors that open and shut, wanderers, a chase, sight, points
# to stand on, and a plan that opens a door.
up: z
variables:
  open: bool
  has_gold: bool
  seen: {type: int, max: 1000}
entities:
  gate: {position: [0, 0]}
  hatch: {position: [12, 8]}
  lever: {position: [-8, -8]}
  gold: {position: [16, 11]}
sensors:
  sight: {tags: [inmate], radius: 15, occluded: true, remember: 1}
levels:
  yard:
    size: [40, 28]
    walls: &walls
      - {from: [0, -14], to: [0, -1.5]}
      - {from: [0, -1.5], to: [0, 1.5], while: not gate.open, name: gate}
      - {from: [0, 1.5], to: [0, 10]}
      - {from: [12, 14], to: [12, 9]}
      - {from: [12, 9], to: [12, 7], while: not hatch.open, name: hatch}
      - {from: [12, 7], to: [20, 7]}
      - {from: [-12, -3], to: [-6, 4], thickness: 1}
      - {from: [5, -8], to: [11, -5], height: 1}
  busy_yard: {size: [40, 28], walls: *walls, avoidance: true}
actions:
  roam: {priority: 0.3, do: {wander: 18}}
  hide:
    params: {spot: {around: self, radius: 4, spacing: 2}}
    requires: ["not visible(spot, gate)"]
    considerations:
      - {input: "path_length(self, spot)", bookends: [0, 20], curve: inverse}
    cooldown: 3
    do: {move_to: spot}
  chase:
    target: {sensor: sight, nearest: 1}
    cooldown: 1
    do: {move_to: {to: target, within: 1}}
    effects: [seen += 1]
  pull:
    use: step
    requires: [not hatch.open]
    cost: path_length(self, lever)
    effects: [hatch.open = true]
    do: {move_to: lever}
  take:
    use: step
    requires: ["path_length(self, gold) < 500"]
    cost: path_length(self, gold)
    effects: [has_gold = true]
    do: {move_to: gold}
goals:
  rob: {conditions: [has_gold]}
agents:
  inmate: {tags: [inmate], speed: 3, actions: [roam, hide]}
  warder: {speed: 3.5, sensors: [sight], actions: [roam, chase]}
  thief: {speed: 8, actions: [pull, take], goals: [rob]}
scenarios:
  main:
    level: yard
    spawn:
      - {agent: inmate, count: 12, position: [-14, 8], spread: 4}
      - {agent: inmate, count: 8, position: [6, 0], spread: 4}
      - {agent: warder, count: 4, position: [-4, -8], spread: 3}
      - {agent: thief, name: thief, position: [-10, -11]}
    events:
      - {at: 1, set: gate.open = true}
      - {at: 3, set: gate.open = false}
      - {at: 4, set: gate.open = true}
  busy: {extends: main, level: busy_yard}
