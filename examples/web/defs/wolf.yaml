agents:
  wolf:
    speed: 2.2
    inertia: 3
    sensors: [near_dog, hearing]
    actions: [retreat, stalk, lurk]

actions:
  retreat:
    requires: [count(near_dog) + count(hearing) > 0]
    priority: 2
    effects: [hunger = 0]
    do:
      - locked:
          - together:
              - call: say("yip!")
              - move_to: {to: den, speed: 7}
  stalk:
    target: {tag: loose}
    considerations:
      - {input: hunger, bookends: [30, 70]}
      - {input: "distance(target, dog)", bookends: [0, 20]}
      - {input: "distance(self, target)", bookends: [0, 40], curve: inverse}
    rescore: false
    do:
      - move_to: {to: target, within: 0.8}
      - check: has_tag(target, loose)
      - emit: taken
      - set: hunger = 0
      - despawn: target
  lurk:
    priority: 0.1
    do:
      - move_to: den
      - wait: 2
