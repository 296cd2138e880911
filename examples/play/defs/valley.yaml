# The map of level.c, for the studio to draw and for the tools to run the minds in. The game itself
# answers from its tiles, in hooks.c.
levels:
  valley:
    mesh: valley.obj
    agent_radius: 0.2
    walls:
      # The walls of the camp.
      - {from: [27, 0, 3.5], to: [32, 0, 3.5], thickness: 1}
      - {from: [27.5, 0, 4], to: [27.5, 0, 6], thickness: 1}
      - {from: [36, 0, 4.5], to: [38, 0, 4.5], thickness: 1}
      - {from: [37.5, 0, 4], to: [37.5, 0, 7], thickness: 1}
      - {from: [24, 0, 9.5], to: [26, 0, 9.5], thickness: 1}
      - {from: [36.5, 0, 11], to: [36.5, 0, 14], thickness: 1}
      - {from: [24, 0, 12.5], to: [26, 0, 12.5], thickness: 1}
      - {from: [24, 0, 13.5], to: [25, 0, 13.5], thickness: 1}
      - {from: [29, 0, 15.5], to: [32, 0, 15.5], thickness: 1}
      - {from: [31, 0, 16.5], to: [32, 0, 16.5], thickness: 1}
      - {from: [27, 0, 19.5], to: [29, 0, 19.5], thickness: 1}
      # The houses and the stall.
      - {from: [4, 0, 8], to: [9, 0, 8], thickness: 4}
      - {from: [15, 0, 8.5], to: [18, 0, 8.5], thickness: 1}
      - {from: [17, 0, 14], to: [20, 0, 14], thickness: 2}
      # The pond, which can be seen across.
      - {from: [6.5, 0, 15], to: [6.5, 0, 21], thickness: 3, height: 1}
      - {from: [3, 0, 18], to: [8, 0, 18], thickness: 4, height: 1}
      - {from: [8, 0, 17], to: [10, 0, 17], thickness: 2, height: 1}
      - {from: [2, 0, 18], to: [8, 0, 18], thickness: 2, height: 1}
      - {from: [8, 0, 19.5], to: [10, 0, 19.5], thickness: 1, height: 1}
      - {from: [8, 0, 20.5], to: [9, 0, 20.5], thickness: 1, height: 1}
      # Trees.
      - {from: [0, 0, 0.5], to: [40, 0, 0.5], thickness: 1}
      - {from: [0.5, 0, 1], to: [0.5, 0, 22], thickness: 1}
      - {from: [1, 0, 1.5], to: [3, 0, 1.5], thickness: 1}
      - {from: [4, 0, 1.5], to: [5, 0, 1.5], thickness: 1}
      - {from: [7, 0, 1.5], to: [9, 0, 1.5], thickness: 1}
      - {from: [10, 0, 1.5], to: [18, 0, 1.5], thickness: 1}
      - {from: [19, 0, 1.5], to: [21, 0, 1.5], thickness: 1}
      - {from: [24, 0, 1.5], to: [25, 0, 1.5], thickness: 1}
      - {from: [32, 0, 1.5], to: [33, 0, 1.5], thickness: 1}
      - {from: [36, 0, 1.5], to: [37, 0, 1.5], thickness: 1}
      - {from: [38, 0, 1.5], to: [40, 0, 1.5], thickness: 1}
      - {from: [39.5, 0, 1], to: [39.5, 0, 22], thickness: 1}
      - {from: [1, 0, 2.5], to: [2, 0, 2.5], thickness: 1}
      - {from: [8, 0, 2.5], to: [9, 0, 2.5], thickness: 1}
      - {from: [11, 0, 2.5], to: [12, 0, 2.5], thickness: 1}
      - {from: [15, 0, 2.5], to: [16, 0, 2.5], thickness: 1}
      - {from: [17, 0, 2.5], to: [19, 0, 2.5], thickness: 1}
      - {from: [10, 0, 3.5], to: [11, 0, 3.5], thickness: 1}
      - {from: [17, 0, 3.5], to: [18, 0, 3.5], thickness: 1}
      - {from: [3, 0, 4.5], to: [4, 0, 4.5], thickness: 1}
      - {from: [19, 0, 4.5], to: [20, 0, 4.5], thickness: 1}
      - {from: [23, 0, 6.5], to: [24, 0, 6.5], thickness: 1}
      - {from: [2, 0, 13.5], to: [3, 0, 13.5], thickness: 1}
      - {from: [21, 0, 17.5], to: [22, 0, 17.5], thickness: 1}
      - {from: [36, 0, 18.5], to: [37, 0, 18.5], thickness: 1}
      - {from: [23, 0, 19.5], to: [24, 0, 19.5], thickness: 1}
      - {from: [1.5, 0, 20], to: [1.5, 0, 22], thickness: 1}
      - {from: [16, 0, 20.5], to: [17, 0, 20.5], thickness: 1}
      - {from: [38, 0, 20.5], to: [40, 0, 20.5], thickness: 1}
      - {from: [2, 0, 21.5], to: [3, 0, 21.5], thickness: 1}
      - {from: [12, 0, 21.5], to: [13, 0, 21.5], thickness: 1}
      - {from: [20, 0, 21.5], to: [22, 0, 21.5], thickness: 1}
      - {from: [26, 0, 21.5], to: [27, 0, 21.5], thickness: 1}
      - {from: [32, 0, 21.5], to: [33, 0, 21.5], thickness: 1}
      - {from: [36, 0, 21.5], to: [40, 0, 21.5], thickness: 1}
      - {from: [0, 0, 22.5], to: [40, 0, 22.5], thickness: 1}

scenarios:
  valley:
    doc: The start of the game, among its walls.
    extends: start
    level: valley

tests:
  a wall hides the player:
    level: valley
    agent: gunner
    spawn:
      - {name: gunner, agent: shooter, position: [29.5, 0, 4.5]}
      - {name: player, tags: [player], position: [26.5, 0, 4.5]}
    expect: {picks: none}
  beside the wall the player is shot at:
    level: valley
    agent: gunner
    spawn:
      - {name: gunner, agent: shooter, position: [29.5, 0, 7.5]}
      - {name: player, tags: [player], position: [26.5, 0, 7.5]}
    expect: {picks: shoot(player)}
