# Who is there at the start. An edit here starts the
# world again: try 50 rabbits, or a second fox.
scenarios:
  morning:
    spawn:
      - agent: rabbit
        count: 5
        spread: 10
        state:
          hunger: random(0, 80)
      - {name: fox, agent: fox, position: [-15, 0, 6]}
      - {tags: [burrow], position: [10, 0, 10]}
      - {tags: [burrow], position: [-8, 0, -12]}
      - {tags: [clover], count: 6, spread: 13}

entities:
  oak: {position: [0, 0, 0]}
