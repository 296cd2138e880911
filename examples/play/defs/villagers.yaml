# Villagers plan their work and their meals, and drop both to run from shots or to help.
variables:
  at: entity
  wood: {type: int, min: 0, max: 4}
  fish: {type: int, min: 0, max: 4}
  money: {type: int, min: 0}
  hunger: {type: float, min: 0, max: 100, rate: 1.5}

sensors:
  notice: {tags: [player], radius: 5}

agents:
  villager:
    tags: [villager]
    speed: 2.5
    sensors: [notice, hearing]
    actions: [walk_to, chop_wood, sell, eat, flee, bandage]
    goals: [earn, dine]
    default_action: stroll
  fisher:
    extends: villager
    tags: [fisher]
    actions: [catch_fish]

goals:
  earn:
    priority: 0.4
    conditions:
      - money >= start(money) + 8
  dine:
    considerations:
      - {input: hunger, bookends: [30, 100]}
    conditions:
      - hunger <= 10

actions:
  walk_to:
    params:
      place: {tag: place}
    requires:
      - at != place
    cost: 3
    effects:
      - at = place
    do:
      - set: at = none
      - move_to: {to: place, within: 2}
      - wander: {radius: 2.5, around: place}   # so that they do not all stand on one spot
  chop_wood:
    cost: 3
    requires:
      - at == woods
    effects:
      - wood += 2
    do:
      - wait: 3
  catch_fish:
    cost: 2
    requires:
      - at == pond
    effects:
      - fish += 2
    do:
      - wait: 3
  sell:
    requires:
      - at == market
      - wood + fish > 0
    effects:
      - money += 2 * (wood + fish)
      - wood = 0
      - fish = 0
    do:
      - wait: 1.5
      - emit: coin
  eat:
    requires:
      - at == inn
      - money >= 6
    effects:
      - money -= 6
      - hunger = 0
    do:
      - wait: 4

  # These are not planned: they compete with the goals by score.
  flee:
    use: option
    tier: 1
    target: {sensor: hearing, tag: shooter}
    do:
      - set: at = none
      - move_to: {to: inn, within: 3, speed: 5}
      - wander: {radius: 3, around: inn}
      - wait: 2
  bandage:
    target: {sensor: notice}
    priority: 2
    cooldown: 3
    considerations:
      - {input: target.health, bookends: [0, 5], curve: inverse}
    effects:
      - target.health += 1
    do:
      - set: at = none
      - move_to: {to: target, within: 1}
      - wait: 1
  stroll:
    do:
      - set: at = none
      - wander: 3
      - wait: 1
