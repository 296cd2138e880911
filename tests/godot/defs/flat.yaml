up: z
variables:
  way: float
sensors:
  sight: {tags: [enemy], radius: 1000, occluded: true}
actions:
  go:
    params: {place: vec3}
    do:
      - set:
          - way = min(path_length(self, place), 9999)
      - move_to: {to: place, within: 2}
  visit:
    params: {whom: entity}
    do:
      - move_to: whom
agents:
  walker: {speed: 200, sensors: [sight], actions: [go, visit]}
