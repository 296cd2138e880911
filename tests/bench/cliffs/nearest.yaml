# The three nearest bushes, in a small wood and in a large one that is as dense.
actions:
  pick:
    target: {tag: bush, nearest: 3}
    considerations:
      - {input: "distance(self, target)", bookends: [0, 100], curve: inverse}
    do: {wander: 1}
agents:
  picker: {actions: [pick]}
scenarios:
  easy:
    spawn:
      - &pickers {agent: picker, count: 500, spread: 89.21}
      - {tags: [bush], count: 500, spread: 126.16}
  hard:
    spawn: [*pickers, {tags: [bush], count: 50000, spread: 1261.57}]
