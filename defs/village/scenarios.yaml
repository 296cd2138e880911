scenarios:
  day:
    doc: Two civils and two workers; a storm closes the pier for a while.
    spawn:
      - {name: cleo, agent: civil, position: [2, 0, 0]}
      - name: cyrus
        agent: civil
        position: [-2, 0, 0]
        state: {happiness: 45, money: 25}
      - {name: wanda, agent: worker, position: [0, 0, 4]}
      - name: walt
        agent: worker
        position: [0, 0, -4]
        state: {fatigue: 50}
    events:
      - {at: 35, set: storm = true}
      - {at: 55, set: storm = false}
