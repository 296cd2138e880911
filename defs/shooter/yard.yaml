# Walls. The sensor `sight` is occluded, so a tall wall hides a target, and `move_to` walks round
# any wall. Drag them in `deem studio defs/shooter --scenario yard`.
levels:
  yard:
    size: [36, 26]
    walls:
      - {from: [4, 0, -13], to: [4, 0, 4], thickness: 0.5, height: 1, name: sandbags}
      - {from: [-3, 0, 3], to: [-3, 0, -3]}
      - {from: [-3, 0, -3], to: [-9, 0, -3]}
      - {from: [-9, 0, -3], to: [-9, 0, -1]}
      - {from: [-9, 0, 1], to: [-9, 0, 3]}
      - {from: [-9, 0, 3], to: [-3, 0, 3]}
      - {from: [8, 0, 8], to: [13, 0, 6], thickness: 0.6, name: ruin}

scenarios:
  yard:
    doc: The nearer target is in a shed, and the other shows above sandbags.
    level: yard
    spawn:
      - {name: sam, agent: shooter}
      - {name: hidden, tags: [enemy], position: [-6, 0, 0]}
      - {name: exposed, tags: [enemy], position: [11, 0, -5]}

tests:
  it does not shoot through a wall:
    scenario: yard
    agent: sam
    run: 10
    expect:
      did: [shoot(exposed), roam]
      always:
        - hidden.health == 3
  it walks round the sandbags:
    scenario: yard
    agent: sam
    run: 6
    expect:
      holds:
        - exposed.health == 0 and position.x > 4
      always:
        - abs(position.x - 4) > 0.6 or position.z > 4
  the doorway gives the hidden target away:
    scenario: yard
    agent: sam
    state: {position: [-12, 0, 0]}
    expect: {picks: shoot(hidden)}
