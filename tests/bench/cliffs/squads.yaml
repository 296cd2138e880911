# Squads that keep giving orders to the four soldiers beside them. The benchmark places them.
variables:
  ammo: int
actions:
  drill:
    do:
      - roles:
          gunner: {order: cover, prefer: member.ammo}
          runner: {order: advance, count: 2}
  cover: &order {on_request: true, do: {wait: "random(0.1, 0.3)"}}
  advance: *order
agents:
  squad: {members: {tag: soldier, nearest: 4}, actions: [drill]}
  soldier: {tags: [soldier], state: {ammo: "random(0, 30)"}, actions: [cover, advance]}
