up: z
variables:
  meals: int
methods:
  taste: {params: [entity], returns: float}
handlers:
  bite: {params: [vec3, vec3]}
actions:
  eat:
    target: {tag: food}
    considerations:
      - {input: taste(target)}
    effects:
      - meals += 1
    do:
      - call: bite(target.position, target.position)
      - emit: burped()
agents:
  eater: {actions: [eat]}
