tests:
  a worker fishes for a living:
    agent: worker
    goal: seek_work
    expect:
      plan:
        - walk_to(pier)
        - go_fishing
        - go_fishing
        - walk_to(town_hall)
        - sell_all_fish
      cost: 23
  in a storm he gathers seeds:
    agent: worker
    state: {storm: true}
    goal: seek_work
    expect: {cost: 25, steps: 7}
  a civil with savings goes straight to the cinema:
    agent: civil
    state: {money: 30, happiness: 20}
    goal: seek_happiness
    expect:
      plan:
        - walk_to(cinema)
        - watch_movies
  a burnt-out worker has therapy before anything else:
    agent: worker
    state: {mind: burnout, fatigue: 95, happiness: 0}
    expect: {picks: survive}
  a contented civil has nothing to do:
    agent: civil
    state: {happiness: 90, money: 60}
    expect: {picks: none}
  a poor civil works before enjoying life:
    agent: civil
    run: 60
    expect:
      did: [look_for_seeds, sell_all_seeds, watch_movies]
  overwork ends in therapy:
    scenario: day
    agent: walt
    run: 60
    expect:
      did: [go_fishing, burn_out, attend_therapy]
      holds:
        - mind == good
  in an hour a civil never burns out or despairs:
    scenario: day
    agent: cleo
    run: 3600
    expect:
      never: [burn_out]
      always:
        - happiness > 0
  a worker burns out, has therapy and goes back to work:
    scenario: busy_hour
    agent: walt
    run: 120
    expect:
      did: [go_fishing, burn_out, attend_therapy, sell_all_fish]
  a civil always finds something to do:
    scenario: busy_hour
    agent: cora
    run: 600
    expect:
      did: [tend_garden, drink_coffee, look_for_seeds]
      always:
        - time() < 30 or min(since(walk_to), since(tend_garden), since(look_for_seeds)) < 30
