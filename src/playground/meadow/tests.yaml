# These run after every edit. See them under Checks.
tests:
  a hungry rabbit grazes:
    agent: rabbit
    spawn:
      - {name: patch, tags: [clover], position: [3, 0, 0]}
    state: {hunger: 90}
    expect: {picks: graze(patch)}
  a near fox matters more than hunger:
    agent: rabbit
    spawn:
      - {name: patch, tags: [clover], position: [3, 0, 0]}
      - {name: fox, agent: fox, position: [0, 0, 1]}
    state: {hunger: 90}
    expect: {picks: flee(fox)}
