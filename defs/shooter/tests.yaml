tests:
  the nearest target wins:
    scenario: field
    agent: sam
    expect:
      picks: shoot(near)
      scores:
        shoot(near): 0.9668
        shoot(far): 0.5605
        roam: 0
  alone it wanders:
    agent: shooter
    expect: {picks: roam, scores: {roam: 0.2}}
  it does not shoot what it cannot see:
    scenario: field
    agent: sam
    methods: {line_of_sight: false}
    expect: {picks: none}
  a near target matters more than a low magazine:
    scenario: field
    agent: sam
    state: {ammo: 1}
    expect: {picks: shoot(near)}
  an empty gun is reloaded:
    scenario: field
    agent: sam
    state: {ammo: 0}
    expect: {picks: reload, scores: {shoot: 0}}
  it finishes the near target and then the far one:
    scenario: field
    agent: sam
    run: 20
    expect:
      did:
        - shoot(near)
        - reload
        - shoot(far)
      holds:
        - near.health == 0 and far.health == 0
      always:
        - beyond.health == 3
  it drops the chase for a nearer enemy:
    scenario: ambush
    agent: sam
    run: 2.5
    expect:
      holds:
        - raider.health == 0 and scout.health == 3
