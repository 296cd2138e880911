constants:
  reach: 20
variables:
  ammo: {type: int, doc: Rounds left.}
  mood: {type: enum, values: [calm, angry]}
  armed: bool
  friend: entity
methods:
  danger_at: {params: [entity, float], returns: float}
handlers:
  play: {params: [string]}
curves:
  ramp: [[0, 0], [1, 1]]
considerations:
  is_near:
    input: distance(self, prey)
    bookends: [0, reach]
    curve: {shape: logistic}
sensors:
  sight: {tags: [enemy], radius: reach}
states:
  rested: {mood: calm}
entities:
  camp: {tags: [place]}
actions:
  chase:
    params: {prey: {sensor: sight}}
    considerations: [is_near]
    requires:
      - prey.ammo < ammo
  stalk:
    params: {prey: {sensor: sight}}
    considerations: [is_near, {input: ammo, curve: decay}]
  visit:
    params: {prey: {tag: place}}
    effects:
      - mood = angry
goals:
  rage:
    conditions:
      - mood == "angry"
agents:
  hunter: {sensors: [sight], actions: [chase, stalk, visit], goals: [rage]}
scenarios:
  hunt:
    spawn:
      - {name: ana, agent: hunter}
      - {name: orc, tags: [enemy]}
