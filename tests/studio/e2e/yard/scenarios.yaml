scenarios:
  day:
    spawn:
      - {name: ana, agent: guard}
      - {name: bo, agent: worker, position: [-10, 0, 2]}
      - {name: orc, tags: [enemy], position: [0, 0, 10]}
  night:
    spawn:
      - {name: cy, agent: worker, state: {axe_in_shed: false}}
      - {name: ana, agent: guard, position: [8, 0, 0]}

tests:
  the guard shoots:
    scenario: day
    agent: ana
    expect: {picks: shoot(orc)}
