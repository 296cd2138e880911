# A guard who shoots what is close, and otherwise rests.
constants:
  sight_range: 20

variables:
  ammo: {type: int, default: 3, min: 0, max: 10}
  fatigue: {type: float, default: 30, min: 0, max: 100}
  mood: {type: enum, values: [calm, angry]}
  armed: {type: bool, default: true}
  alarm: {type: bool, shared: true}

sensors:
  sight: {tags: [enemy], radius: sight_range, fov: 200, remember: 60}

considerations:
  close:
    doc: Falls with distance.
    input: distance(self, target)
    bookends: [0, sight_range]
    curve: [[0, 1], [1, 0]] # a straight line, for now
  tired:
    input: fatigue
    bookends: [0, 100]
    curve: linear

actions:
  shoot:
    target: {sensor: sight}
    requires:
      - armed and ammo > 0
    considerations: [close]
    effects:
      - ammo -= 1
    do:
      - wait: 1
  rest:
    considerations: [tired]
    priority: 1 # as important as anything
    do:
      - wait: 5

agents:
  guard:
    sensors: [sight]
    actions: [shoot, rest]
