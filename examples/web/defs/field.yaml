# What there is on the field, and what the game provides.
up: z

constants:
  field_width: 30
  field_height: 20
  shyness: 5        # how near the dog may come before a sheep moves off

variables:
  hunger: {type: float, min: 0, max: 100, rate: 4}

entities:
  dog: {tags: [dog], position: [2, 17]}    # the player
  fold: {position: [25, 5]}
  den: {position: [1, 1]}

methods:
  is_in_fold:
    doc: Whether the agent stands inside the fold that the game draws.
    returns: bool

handlers:
  say:
    doc: Shows a speech bubble, and ends when that is gone.
    params: [string]
    takes: 0.8

sensors:
  near_dog: {tags: [dog], radius: shyness, every: 0.1}
  hearing: {manual: true, remember: 0.8}    # the game reports each bark

expressions:
  away_from_dog: position + normalize(position - dog.position) * 2
  on_field:
    doc: The nearest point that is on the field.
    params: {at: vec3}
    is: vec3(clamp(at.x, 2, field_width - 2), clamp(at.y, 2, field_height - 2))

scenarios:
  evening:
    spawn:
      - agent: sheep
        count: 12
        position: [11, 11]
        spread: 6
        state:
          hunger: random(0, 100)
      - {name: wolf, agent: wolf, position: [1, 1]}
