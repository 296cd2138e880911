# What there is, and what the game provides. One unit is one tile.
variables:
  health: {type: int, default: 5, min: 0, max: 5, external: true}

handlers:
  fire:
    doc: Aims at the target for this many seconds, then shoots.
    params: [float]
    takes: 0.6

sensors:
  hearing:
    doc: The game reports shots and the player's whistle.
    manual: true
    remember: 3

entities:
  market: {tags: [place], position: [13.5, 0, 10.5]}
  inn: {tags: [place], position: [6.5, 0, 10.5]}
  woods: {tags: [place], position: [13.5, 0, 4.5]}
  pond: {tags: [place], position: [10.5, 0, 18.5]}
  camp: {position: [32.5, 0, 10.5]}

scenarios:
  start:
    spawn:
      - {agent: shooter, position: [28, 0, 10]}
      - {agent: shooter, position: [34, 0, 4]}
      - {agent: shooter, position: [33, 0, 18]}
      - {agent: villager, position: [12, 0, 11]}
      - {agent: villager, position: [10, 0, 11], state: {wood: 2}}
      - {agent: villager, position: [7, 0, 12], state: {hunger: 80, money: 10}}
      - {agent: fisher, position: [13, 0, 14]}
      - {agent: fisher, position: [16, 0, 11], state: {hunger: 45, fish: 2}}
