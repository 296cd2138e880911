tests:
  four discs take fifteen moves:
    agent: monk
    goal: tower_on_c
    expect: {status: found, cost: 15, steps: 15}
  the monk builds the tower, and never puts a disc on a smaller one:
    scenario: temple
    agent: abbot
    run: 6
    expect:
      did:
        - move(disc1, disc2, rod_b)
        - move(disc4, rod_a, rod_c)
      always:
        - disc2.size < disc2.on.size
        - disc3.size < disc3.on.size
        - disc4.size < disc4.on.size
      holds:
        - disc4.on == rod_c and disc1.on == disc2
