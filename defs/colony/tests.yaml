tests:
  in an hour no log is made or lost, and nobody starves:
    scenario: hamlet
    run: 3600
    expect:
      did: [take_logs, deliver_logs, raise_together, salvage_logs, stack_logs, take_logs]
      always:
        - >
          west_pile.wood + east_pile.wood
          + lodge.wood + barn.wood + shed.wood + sauna.wood + dairy.wood + smithy.wood
          + ada.wood + ben.wood + cal.wood + dot.wood + eli.wood == 40
        - min(min(ada.fed, ben.fed), min(cal.fed, min(dot.fed, eli.fed))) > 0
  two who reach for the last logs of a pile do not both get them:
    spawn:
      - {name: ada, agent: colonist, state: content}
      - {name: ben, agent: colonist, state: content}
      - {name: pile, tags: [pile], position: [5, 0, 0], state: {wood: 2}}
      - {name: lodge, tags: [plot], position: [0, 0, 5], state: {wood: 4}}
      - {name: barn, tags: [plot], position: [0, 0, -5], state: {wood: 4}}
    run: 10
    expect:
      did: [take_logs, deliver_logs]
      always:
        - pile.wood + ada.wood + ben.wood + lodge.wood + barn.wood == 10
  a strong colonist needs two trips where others need three:
    spawn:
      - {name: ben, agent: colonist, profile: strong, state: content}
      - {tags: [pile], state: {wood: 20}}
      - {name: barn, tags: [plot], position: [6, 0, 0]}
    run: 12
    expect:
      always:
        - barn.wood % 3 == 0
      holds:
        - barn.wood == 6
  a short haul comes before a long one, even to a hut that is further on:
    agent: colonist
    state: content
    spawn:
      - {tags: [pile], state: {wood: 20}}
      - {name: near, tags: [plot], position: [4, 0, 0]}
      - {name: far, tags: [plot], position: [-29, 0, 0], state: {wood: 1}}
    run: 5
    expect:
      did: [deliver_logs(near)]
      never: [deliver_logs(far)]

  needs fade, and furniture meets them:
    agent: colonist
    state: content
    spawn:
      - {name: cot, tags: [furniture, bed], position: [5, 0, 0]}
      - {name: fire, tags: [furniture, campfire]}
      - {name: lake, tags: [furniture, pond], position: [0, 0, 5], state: {bite_chance: 1}}
    run: 260
    expect:
      did: [fish(lake), eat, sit_by_fire(fire), sleep(cot)]
      never: [dig_roots, doze]
  without furniture a colonist gets by:
    agent: colonist
    run: 600
    expect:
      did: [dig_roots, eat, doze]
      always:
        - fed > 0 and rested > 0
  a bed takes one sleeper, and a fire any number:
    spawn:
      - {name: ada, agent: colonist, state: [content, {rested: 20}]}
      - {name: ben, agent: colonist, state: [content, {rested: 20}]}
      - {name: cal, agent: colonist, state: [content, {cheer: 20}]}
      - {name: dot, agent: colonist, state: [content, {cheer: 20}]}
      - {tags: [furniture, bed]}
      - {tags: [furniture, campfire]}
    run: 16
    expect:
      holds:
        - ada.rested > 90 and ben.rested < 20
        - cal.cheer > 90 and dot.cheer > 90
  in winter hunger comes twice as fast:
    profile: winter
    agent: colonist
    state: content
    run: 50
    expect:
      holds:
        - abs(fed - 60) < 0.1
  a colonist gives up on an empty pond, and so does one who only watched:
    spawn:
      - {name: ada, agent: colonist, state: [content, {fed: 40}]}
      - {name: ben, agent: colonist, profile: loner, state: content}
      - {name: puddle, tags: [furniture, pond], position: [3, 0, 0], state: {bite_chance: 0}}
      - {name: lake, tags: [furniture, pond], position: [-14, 0, 0], state: {bite_chance: 1}}
    agent: ben
    run: 30
    expect:
      never: [fish]
      holds:
        - ada.fed > 60
        - learned(fish, puddle) > 1.4 and learned(fish, lake) == 1

  a hungry colonist asks a neighbour, who shares:
    spawn:
      - {name: ada, agent: colonist, state: [content, {fed: 30}]}
      - {name: ben, agent: colonist, position: [4, 0, 0], state: [content, {food: 2}]}
    run: 12
    expect:
      did: [ask_for_food(ben), eat]
      holds:
        - ada.fed > 80 and ben.food == 1
  a refusal leads to the next neighbour:
    spawn:
      - {name: ada, agent: colonist, state: [content, {fed: 30}]}
      - {name: eli, agent: colonist, profile: loner, state: [content, {food: 2}]}
      - {name: ben, agent: colonist, position: [6, 0, 0], state: [content, {food: 2}]}
    agent: ada
    run: 12
    expect:
      did: [ask_for_food(ben), eat]
      failed: [ask_for_food(eli)]
      holds:
        - eli.food == 2
  a neighbour who is getting hungry too keeps its food:
    spawn:
      - {name: ada, agent: colonist, state: [content, {fed: 30}]}
      - {name: ben, agent: colonist, position: [4, 0, 0], state: [content, {fed: 50, food: 2}]}
    run: 10
    expect:
      failed: [ask_for_food(ben)]
      never: [share_food]
  two who each need a hand both get their huts up:
    spawn:
      - {agent: colonist, position: [-8, 0, 0], state: content}
      - {agent: colonist, position: [8, 0, 0], state: content}
      - {agent: colonist, position: [0, 0, 9], state: content}
      - {name: lodge, tags: [plot], position: [-8, 0, 0], state: {wood: 6}}
      - {name: barn, tags: [plot], position: [8, 0, 0], state: {wood: 6}}
    run: 35
    expect:
      holds:
        - lodge.raised and barn.raised
  a neighbour who will not lift the beam passes the request on:
    spawn:
      - {name: ada, agent: colonist, state: content}
      - {name: eli, agent: colonist, profile: loner, position: [15, 0, 0], state: content}
      - {name: ben, agent: colonist, position: [30, 0, 0], state: content}
      - {name: lodge, tags: [plot], position: [-1, 0, 0], state: {wood: 6}}
    run: 20
    expect:
      did:
        - lift_beam(ada, lodge)
      never: [raise_alone]
      holds:
        - lodge.raised and distance(eli, lodge) > 5
  when all refuse, the hut is raised alone:
    spawn:
      - {name: ada, agent: colonist, state: content}
      - {agent: colonist, profile: loner, position: [5, 0, 0], state: content}
      - {name: lodge, tags: [plot], state: {wood: 6}}
    agent: ada
    run: 32
    expect:
      did: [raise_alone(lodge)]
      failed: [raise_together]

states:
  content: {fed: 100, rested: 100, cheer: 100}
