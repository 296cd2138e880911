# What there is in the shooter's world, and what the game provides.
constants:
  sight_range: 20
  magazine: 4

variables:
  health: {type: int, default: 3, min: 0}
  ammo: {type: int, default: magazine, min: 0, max: magazine}

methods:
  line_of_sight:
    doc: Whether nothing stands between the agent and its target.
    returns: bool
    default: true

handlers:
  fire:
    doc: Plays the shot.
    takes: 0.3

sensors:
  sight:
    tags: [player, enemy]
    radius: sight_range
    occluded: true
    where:
      - target.health > 0
