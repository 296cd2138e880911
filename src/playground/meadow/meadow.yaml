# Rabbits graze, and run when the fox comes.
# Change any of this text, and they obey at once.
#
# 1. Click a rabbit, to see its scored options.
# 2. Make fear_distance 3: they grow careless.
# 3. Open Curves, and drag a point of fox_is_near.
#    The change is written into this text.

constants:
  fear_distance: 9
  fox_speed: 3

# Each animal does the action with the best score.
actions:
  flee:
    target: {sensor: nose}
    priority: 2
    considerations: [fox_is_near]
    rescore: false    # it runs all the way
    do:
      - move_to: {to: home, speed: 5}
      - wait: 2
  graze:
    target: {tag: clover, nearest: 3, claim: true}
    considerations: [hungry]
    effects: [hunger = 0]
    do:
      - move_to: target
      - wait: 2
  hop:
    priority: 0.3
    do:
      - wander: {radius: 12, around: oak}
  chase:
    target: {sensor: eyes}
    requires: [not target.is_safe]
    while: [not target.is_safe]
    considerations:
      - {input: hunger, bookends: [0, 100]}
    effects:
      - hunger = 0
      - target.caught += 1
    do:
      - move_to: {to: target, within: 1}
  prowl:
    priority: 0.3
    do:
      - wander: {radius: 16, around: oak}

# A consideration makes a score from any number.
# The bookends scale it, and the curve shapes it.
considerations:
  fox_is_near:
    input: distance(self, target)
    bookends: [0, fear_distance]
    curve: [[0, 1], [0.6, 0.7], [1, 0]]
  hungry:
    input: hunger
    bookends: [0, 100]
    curve: [[0, 0], [0.5, 0.25], [1, 1]]

variables:
  hunger: {type: float, min: 0, max: 100, rate: 6}
  caught: int

expressions:
  home: nearest(b for b in tagged(burrow))
  is_safe: distance(self, home) < 1.5

sensors:
  nose: {tags: [fox], radius: fear_distance}
  eyes: {tags: [rabbit], radius: 10, max: 3}

agents:
  rabbit:
    tags: [rabbit]
    speed: 2
    sensors: [nose]
    actions: [flee, graze, hop]
  fox:
    tags: [fox]
    speed: fox_speed
    sensors: [eyes]
    actions: [chase, prowl]
