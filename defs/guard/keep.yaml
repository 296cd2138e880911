# The courtyard with its buildings: a storehouse with two doors inside the round, a woodpile to hide
# behind, and a fence that is too low for that.
variables:
  open: {type: bool, external: true, doc: The game opens and shuts the doors.}

entities:
  front_door: {position: [6, 0, 3]}
  back_door: {position: [6, 0, -3]}

levels:
  keep:
    size: [56, 44]
    walls:
      - {from: [3, 0, 3], to: [5, 0, 3]}
      - {from: [5, 0, 3], to: [7, 0, 3], while: not front_door.open, name: front door}
      - {from: [7, 0, 3], to: [9, 0, 3]}
      - {from: [9, 0, 3], to: [9, 0, -3]}
      - {from: [9, 0, -3], to: [7, 0, -3]}
      - {from: [7, 0, -3], to: [5, 0, -3], while: not back_door.open, name: back door}
      - {from: [5, 0, -3], to: [3, 0, -3]}
      - {from: [3, 0, -3], to: [3, 0, 3]}
      - {from: [-3, 0, 9], to: [3, 0, 9], thickness: 1, height: 2, name: woodpile}
      - {from: [15, 0, 2], to: [15, 0, 10], height: 1, name: fence}

scenarios:
  storehouse:
    doc: The thief is in the storehouse and in plain light, but both doors are shut.
    level: keep
    spawn:
      - {name: osric, agent: guard}
      - {name: thief, tags: [intruder], position: [6, 0, 0]}
  caught_inside:
    doc: The wind opens the front door as the guard goes by.
    extends: storehouse
    level: keep
    events:
      - {at: 9, set: front_door.open = true}
      - {at: 9, sense: {sensor: hearing, target: front_door}}

tests:
  he walks round the storehouse, and sees nothing through its walls:
    scenario: storehouse
    agent: osric
    run: 45
    expect:
      did: [stand_watch(post_3_tower), stand_watch(post_1_gate)]
      never: [suspicion]
      always:
        - abs(position.x - 6) > 3.3 or abs(position.z) > 3.3
  an open door gives her away:
    scenario: caught_inside
    agent: osric
    run: 25
    expect:
      emits: [who_goes_there, halt, got_you]
  he goes in by the door that is open:
    scenario: storehouse
    agent: osric
    entities: {back_door: {open: true}}
    events:
      - {at: 4, sense: {sensor: hearing, target: thief}}
    run: 30
    expect:
      emits: [who_goes_there, got_you]
      always:
        - distance(self, front_door) > 1
  he gives up on a noise behind shut doors:
    scenario: storehouse
    agent: osric
    events:
      - {at: 4, sense: {sensor: hearing, target: thief}}
    run: 20
    expect:
      failed: [investigate]
      did: [give_up, stand_watch(post_2_well)]
      holds: [alert == calm]
  the woodpile is cover:
    level: keep
    agent: guard
    spawn: {name: thief, tags: [intruder], position: [0, 0, 11]}
    run: 6
    expect:
      never: [suspicion]
  the fence is none, and he runs round it:
    level: keep
    agent: osric
    spawn:
      - {name: osric, agent: guard, position: [12, 0, 6], state: {forward: [1, 0, 0]}}
      - {name: thief, tags: [intruder], position: [18, 0, 6]}
    run: 14
    expect:
      did: [arrest]
      always:
        - abs(position.x - 15) > 0.45 or abs(position.z - 6) > 4
