tests:
  a soldier walks the round:
    agent: soldier
    run: 45
    expect:
      did: [patrol, patrol, patrol, patrol]
      holds:
        - distance(self, south) > 8   # past the west post, and on its way north again
  one soldier looks into a noise, and the other walks on:
    scenario: noise
    agent: ash
    run: 30
    expect:
      did: [investigate(bush), patrol]
      always:
        - distance(bo, bush) > 6
  a fox is heard, and draws off a soldier:
    agent: soldier
    spawn: {name: cub, agent: fox}
    run: 180
    expect:
      did: [investigate(cub)]
  a veteran pays it no heed:
    agent: sarge
    spawn:
      - {name: sarge, agent: soldier, profile: veteran}
      - {agent: fox}
    run: 180
    expect:
      never: [investigate]
  soldiers who stand together take separate cover:
    spawn:
      - {name: ash, agent: soldier, position: [-2, 0, 4]}
      - {name: bo, agent: soldier, position: [-2, 0, 4]}
      - {name: cy, agent: soldier, position: [-2, 0, 4]}
      - {tags: [raider], position: [0, 0, 18], state: {dug_in: true}}
    run: 5
    expect:
      always:
        - ash.shelter == none or (ash.shelter != bo.shelter and ash.shelter != cy.shelter)
      holds:
        - ash.shelter != bo.shelter and ash.shelter != cy.shelter and bo.shelter != cy.shelter
        - distance(ash, ash.shelter) <= 1 and distance(bo, bo.shelter) <= 1
        - distance(cy, cy.shelter) <= 1
  a latecomer leaves the nearest cover to the soldier who is in it:
    scenario: foxholes
    spawn: {name: dee, agent: soldier, position: [-2, 0, 4]}
    agent: dee
    expect:
      picks: take_cover(crate)
      scores:
        take_cover(barrels): 0
  a soldier shoots the magazine down, reloads, and shoots on:
    agent: soldier
    spawn:
      - {tags: [raider], position: [0, 0, 16], state: {dug_in: true}}
    run: 30
    expect:
      did: [take_cover, shoot, reload, shoot]
  what one soldier sees sends all of them to cover:
    spawn:
      - {agent: fireteam}
      - {agent: soldier, position: [0, 0, 6]}
      - {name: far, agent: soldier, position: [0, 0, -20]}
      - {tags: [raider], position: [0, 0, 20]}
    agent: far
    run: 5
    expect:
      did: [take_cover]

  one suppresses for as long as another flanks:
    scenario: foxholes
    run: 6.5
    expect:
      did: [sneak, assault(wolf), pincer(wolf)]
      always:
        - time() < 0.1 or wolf.health == 0 or ash.pinning == wolf
        - distance(ash, barrels) <= 1
  a raider who is suppressed does not fire:
    scenario: foxholes
    agent: wolf
    run: 6
    expect:
      did: [duck]
      always:
        - time() < 0.2 or since(fire) > time() - 0.2
  the flanker goes round by the east, away from the second raider:
    scenario: foxholes
    agent: bo
    run: 6.5
    expect:
      did: [assault(wolf)]
      holds:
        - position.x >= 4
  with the second raider in the east, the flanker goes round by the west:
    spawn:
      - {agent: fireteam}
      - {agent: soldier, position: [-2, 0, 6], state: {shelter: barrels, health: 90}}
      - {name: bo, agent: soldier, position: [0, 0, 2], state: {ammo: 6}}
      - {name: wolf, tags: [raider], position: [0, 0, 18], state: dug_in_facing_south}
      - {tags: [raider], position: [12, 0, 19]}
    agent: bo
    run: 6.5
    expect:
      did: [assault(wolf)]
      holds:
        - position.x <= -4
  a flanker who is short of ammunition reloads on the way:
    scenario: foxholes
    agent: bo
    state: {ammo: 0}
    run: 9
    expect:
      did: [reload, assault(wolf)]
  a soldier alone is given no orders that take two:
    spawn:
      - {agent: fireteam}
      - {agent: soldier}
      - {tags: [raider], position: [0, 0, 16], state: dug_in_facing_south}
    run: 20
    expect:
      did: [take_cover, shoot]
      never: [suppress, sneak]
  a flanker who is hurt is replaced:
    scenario: setback
    run: 3.9
    expect:
      holds:
        - distance(bo, wolf) > 16 and distance(cy, wolf) < 13
        - ash.pinning == wolf
  with nobody left to flank, the pincer fails and the team thinks less of it:
    scenario: setback
    agent: alpha
    run: 6
    expect:
      failed: [pincer(wolf)]
      holds:
        - learned(pincer, wolf) > 1.5
        - ash.pinning == none
  in quiet times soldiers take turns as sentry:
    spawn:
      - {agent: fireteam}
      - {name: ash, agent: soldier}
      - {name: bo, agent: soldier}
    run: 45
    expect:
      holds:
        - ash.last_watch > 0 and bo.last_watch > ash.last_watch

  a hurt soldier runs from the threat, calls, and is bandaged:
    spawn:
      - {name: ash, agent: soldier, position: [0, 0, 6], state: {health: 30, under_fire: 2}}
      - {name: bo, agent: soldier, position: [0, 0, -20]}
      - {name: wolf, tags: [raider], position: [0, 0, 14]}
    run: 10
    expect:
      did: [flee, call_for_help, bandage(ash)]
      always:
        - ash.health == 100 or distance(ash, wolf) >= 8
  a hurt soldier runs away from home, if that is where the threat is:
    agent: ash
    spawn:
      - {name: ash, agent: soldier, position: [14, 0, 0], state: {health: 30, under_fire: 2}}
      - {tags: [raider], position: [4, 0, 0]}
    run: 3
    expect:
      holds:
        - position.x > 20
  a veteran holds on with the same wounds:
    spawn:
      - {name: sarge, agent: soldier, profile: veteran, state: {health: 30, under_fire: 2}}
      - {tags: [raider], position: [0, 0, 14]}
    agent: sarge
    expect:
      picks: take_cover
      scores: {flee: 0}

  on easy, ten minutes pass and nobody has to run:
    scenario: outpost
    profile: easy
    run: 600
    expect:
      did: [pincer, pincer, pincer]
      never: [flee]
  on hard, the same ten minutes have soldiers running again and again:
    scenario: outpost
    profile: hard
    run: 600
    expect:
      did: [flee, bandage, flee, bandage, flee, bandage, pincer]
