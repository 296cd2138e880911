# Save a change to this file while the game runs, and the agents take it up.
variables:
  last_post: entity

sensors:
  sight: {tags: [intruder], radius: 9, fov: 160, remember: 2, occluded: true}

agents:
  guard:
    speed: 3
    sensors: [sight]
    actions: [patrol, chase]
    default_action: stand
  intruder:
    speed: 1.5
    tags: [intruder]
    actions: [sneak]

actions:
  patrol:
    target: {tag: post}
    requires: [target != last_post]
    priority: 0.3
    do:
      - move_to: target
      - set: [last_post = target]
      - wait: 1
  chase:
    target: {sensor: sight}
    do:
      - move_to: {to: target, within: 1.5, speed: 4.5}
      - face: target
      - call: arrest()
      - despawn: target
  stand:
    do:
      - wait: 0.5
  sneak:
    do:
      - wander: 4
      - wait: 2

# Guard.cs has this. Declaring it lets the `deem` command run the project without Unity.
handlers:
  arrest: {takes: 0.5}
