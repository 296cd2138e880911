# Shooters guard their camp. Edit and save while the game runs: try a wider `territory`, or a typing
# mistake.
constants:
  sight_range: 9
  territory: 13
  magazine: 3
  seconds_to_aim: 0.6

variables:
  ammo: {type: int, default: magazine, min: 0, max: magazine}

sensors:
  sight:
    tags: [player]
    radius: sight_range
    remember: 2
    occluded: true
    where:
      - distance(target, camp) < territory

agents:
  shooter:
    tags: [shooter]
    speed: 2.5
    sensors: [sight, hearing]
    actions: [shoot, chase, reload, investigate]
    default_action: patrol

actions:
  shoot:
    target: {sensor: sight}
    requires:
      - ammo > 0
      - visible(self, target)
    considerations:
      - input: distance(self, target)
        bookends: [0, sight_range]
        curve: [[0, 1], [0.7, 0.8], [1, 0.2]]
    effects:
      - ammo -= 1
    do:
      - face: target
      - call: fire(seconds_to_aim)
      - locked:
          - wait: 0.3
  chase:
    target: {sensor: sight}
    priority: 0.5
    do:
      - move_to: {to: target, within: 1, speed: 3.5}
  reload:
    considerations:
      - {input: ammo, bookends: [0, magazine], curve: decay}
    effects:
      - ammo = magazine
    do:
      - locked:
          - wait: 2
  investigate:
    target: {sensor: hearing, tag: player}
    priority: 0.4
    do:
      - move_to: last_position(hearing, target)
      - wait: 1
  patrol:
    do:
      - wander: {radius: 8, around: camp}
      - wait: 1
