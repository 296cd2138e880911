# Guards walk their rounds, chase the player on sight, and rest when they are tired.
# Change a number and save while the game runs.
up: z

constants:
  sight_range: 220
  reach: 40

variables:
  energy: {type: float, default: 100, min: 0, max: 100, rate: -2}
  last_post: entity
  hits: {type: int, shared: true}

methods:
  is_hidden: {doc: Whether a body stands in the bushes., params: [entity], returns: bool}

handlers:
  swing: {doc: Strikes at the target., takes: 0.6}

sensors:
  sight:
    tags: [player]
    radius: sight_range
    fov: 140
    occluded: true
    remember: 3
    where:
      - not is_hidden(target)

actions:
  patrol:
    target: {tag: post}
    requires:
      - target != last_post
    priority: 0.3
    considerations:
      - input: distance(self, target)
        bookends: [0, 2000]
        curve: inverse
    effects:
      - last_post = target
    do:
      - move_to: {to: target, within: 12}
      - wait: 0.5
  chase:
    target: {sensor: sight}
    considerations:
      - {input: energy, bookends: [0, 40]}
    effects:
      - energy -= 10
      - hits += 1
    do:
      - move_to: {to: target, within: reach, speed: 150}
      - face: target
      - call: swing()
      - emit: hit
  rest:
    target: {tag: bench}
    considerations:
      - {input: energy, bookends: [0, 40], curve: inverse}
    effects:
      - energy = 100
    do:
      - move_to: {to: target, within: 30}
      - wait: 3
  stand:
    do:
      - wait: 0.2

agents:
  guard:
    speed: 90
    sensors: [sight]
    actions: [patrol, chase, rest]
    default_action: stand
