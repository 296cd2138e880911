agents:
  sheep:
    tags: [sheep, loose]
    speed: 1
    think_every: 0.15
    sensors: [near_dog, hearing]
    actions: [settle, bolt, shy_away, join_flock, graze, amble]
  penned_sheep:
    tags: [sheep]
    speed: 0.6
    actions: [mill_about]

actions:
  settle:
    priority: 10
    considerations: [{method: is_in_fold}]
    do:
      - emit: penned
      - become: penned_sheep
  bolt:
    target: {sensor: hearing}
    priority: 3
    do:
      - move_to: {to: on_field(away_from_dog), speed: 6}
  shy_away:
    target: {sensor: near_dog}
    priority: 2
    considerations: [dog_is_close]
    rescore: false
    do:
      - move_to: {to: on_field(away_from_dog), speed: 3.5}
  join_flock:
    considerations: [lonely]
    rescore: false
    do:
      - call: say("baa?")
      - move_to: {to: flock, within: 2.5, speed: 1.6}
  graze:
    considerations: [{input: hunger, bookends: [0, 100], curve: quadratic}]
    priority: 0.6
    effects: [hunger = 0]
    do:
      - wait: 3
  amble:
    priority: 0.2
    do:
      - move_to: on_field(position + vec3(random(-2.0, 2.0), random(-2.0, 2.0)))
      - wait: 1
  mill_about:
    do:
      - wander: {radius: 2.4, around: fold}
      - wait: 2

expressions:
  flock: mean(other.position for other in tagged(loose))

considerations:
  dog_is_close:
    input: distance(self, target)
    bookends: [0, shyness]
    curve: [[0, 1], [0.7, 0.6], [1, 0]]
  lonely:
    input: distance(position, flock)
    bookends: [0, 12]
    curve: [[0, 0], [0.3, 0], [1, 0.8]]

tests:
  a hungry sheep still shies from the dog:
    agent: sheep
    state: {position: [4, 17], hunger: 100}
    expect: {picks: shy_away(dog)}
  a sheep in the fold stays there:
    agent: sheep
    methods: {is_in_fold: true}
    expect: {picks: settle}
