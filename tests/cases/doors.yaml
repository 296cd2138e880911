# Doors, plans that open them, and agents that keep out of each other's way.
up: z
variables:
  open: bool
  locked: {type: bool, shared: true}
  done: bool
  at: vec3
entities:
  gate: {position: [10, 0]}
  lever: {position: [0, 5]}
  gold: {tags: [loot], position: [15, 0]}
sensors:
  sight: {tags: [loot], radius: 30, occluded: true}
levels:
  cell:
    size: [60, 40]
    walls:
      - {from: [10, -20], to: [10, -2]}
      - {from: [10, -2], to: [10, 2], while: not gate.open, name: gate}
      - {from: [10, 2], to: [10, 20]}
  detour:
    size: [60, 40]
    walls:
      - {from: [10, -20], to: [10, -2]}
      - {from: [10, -2], to: [10, 2], while: not gate.open}
      - {from: [10, 2], to: [10, 15]}
  automatic:
    size: [60, 40]
    walls:
      - from: [10, -20]
        to: [10, 20]
        while:
          - locked
          - not any(distance(e, gate) < 3 for e in tagged(keyholder))
  kerb: {size: [60, 40], walls: {from: [10, -20], to: [10, 20], height: 0.3}}
  corridor: {size: [40, 2], avoidance: true}
  ghosts: {size: [40, 2]}
  doorway:
    size: [40, 20]
    avoidance: true
    walls:
      - {from: [5, -10], to: [5, -0.6]}
      - {from: [5, 0.6], to: [5, 10]}
actions:
  fetch: {requires: [not done], effects: [done = true], do: {move_to: gold}}
  approach: {requires: [not done], effects: [done = true], do: {move_to: {to: gold, within: 12}}}
  barge_in:
    requires: [not done]
    effects: [done = true]
    do:
      - set: gate.open = true
      - move_to: gold
  pull: {use: step, effects: [gate.open = true], do: {move_to: lever}}
  take:
    use: step
    requires: ["path_length(self, gold) < 100"]
    effects: [done = true]
    do: {move_to: gold}
  haul: {use: step, cost: "path_length(self, gold)", effects: [done = true], do: {move_to: gold}}
  walk:
    use: step
    params: {spot: {in: tagged(post)}}
    cost: path_length(self, spot)
    effects: [position = spot.position]
    do: {move_to: spot}
  spy: {use: step, requires: ["visible(self, gold)"], effects: [done = true]}
  pick_spot:
    params: {spot: {around: gate, radius: 1, spacing: 1}}
    considerations: {input: "distance(spot, vec3(10.2, 0))", bookends: [0, 5], curve: inverse}
    effects: [at = spot]
  knock: {requires: [not done], effects: [done = true], do: {move_to: gate}}
  cross: {requires: [not done], effects: [done = true], do: {move_to: at}}
  follow:
    target: {tag: quarry}
    requires: [not done]
    effects: [done = true]
    do: {move_to: {to: target, within: 0.1}}
goals:
  get: {conditions: [done]}
agents:
  caller: {speed: 4, actions: [knock]}
  boss: {speed: 4, members: caller, actions: [fetch]}
  thief: {speed: 4, sensors: [sight], actions: [fetch]}
  stalker: {speed: 4, actions: [approach]}
  brute: {speed: 4, actions: [barge_in]}
  burglar: {speed: 4, actions: [pull, take], goals: [get]}
  porter: {speed: 4, actions: [pull, haul], goals: [get]}
  scout: {speed: 4, actions: [walk, spy], goals: [get]}
  chooser: {actions: [pick_spot]}
  walker: {tags: [walker], speed: 2, actions: [cross]}
  hound: {speed: 4, actions: [follow]}
tests:
  without a level the plain is empty:
    agent: thief
    run: 0.02
    expect:
      holds:
        - visible(self, gold) and count(sight) == 1
        - path_length(self, gold) == distance(self, gold)
  nothing is seen or reached from none:
    level: kerb
    run: 0.02
    expect:
      holds:
        - not visible(none, gold) and not visible(gold, none)
        - path_length(none, gold) > 1e30 and path_length(gold, none) > 1e30
  forward starts along x:
    run: 0.02
    expect:
      holds: ["gold.forward == vec3(1, 0)"]
  a kerb blocks neither the way nor the view:
    level: kerb
    run: 0.02
    expect:
      holds:
        - visible(vec3(0, 0), gold) and abs(path_length(vec3(0, 0), gold) - 15) < 0.01
  an end counts as the nearest ground within twice the radius:
    level: kerb
    run: 0.02
    expect:
      holds:
        - path_length(gold, vec3(30.3, 0)) < 15
        - path_length(gold, vec3(30.5, 0)) > 1e30
  within is measured along the way:
    level: detour
    agent: stalker
    run: 10
    expect:
      holds: [done, "abs(path_length(self, gold) - 12) < 0.2", position.x > 10]
  an around domain holds only points that can be stood on:
    level: cell
    agent: chooser
    expect: {picks: "pick_spot([11, 0])"}
  a plan opens a door for a condition:
    level: cell
    agent: burglar
    goal: get
    expect: {plan: [pull, take]}
  a plan opens a door for a cost:
    level: detour
    agent: porter
    goal: get
    expect: {plan: [pull, haul], cost: 16}
  a plan leaves a door that is open:
    level: detour
    agent: porter
    entities: {gate: {open: true}}
    goal: get
    expect: {plan: [haul]}
  a plan looks from imagined places:
    level: detour
    agent: scout
    spawn:
      - {name: near, tags: [post], position: [5, 0]}
      - {name: far, tags: [post], position: [12, 18]}
    goal: get
    expect: {plan: [walk(far), spy]}
  that plan is carried out:
    level: cell
    agent: burglar
    run: 6
    expect:
      did: [pull, take]
      holds: [position.x > 14]
  a door that the step before has opened gives way:
    level: cell
    agent: brute
    run: 3.8
    expect: {holds: [done]}
  a door follows a change before agents next sense:
    level: cell
    agent: thief
    events: {at: 0, set: gate.open = true}
    run: 0.02
    expect: {holds: [count(sight) == 1]}
  a door may read shared variables and loops:
    level: automatic
    events:
      - {at: 0.99, set: locked = true}
      - {at: 1.99, spawn: {tags: [keyholder], position: [8, 0]}}
    run: 3
    expect:
      always:
        - abs(time() - 1) < 0.05 or abs(time() - 2) < 0.05 or visible(lever, gold) == (time() < 1 or time() > 2)
  a door that shuts on the way makes it go round:
    level: detour
    agent: thief
    entities: {gate: {open: true}}
    events: {at: 1, set: gate.open = false}
    run: 11
    expect:
      always: [abs(position.x - 10) > 0.45 or position.y > 14]
      holds: [done]
  a door that shuts the only way makes it fail:
    level: cell
    agent: thief
    entities: {gate: {open: true}}
    events: {at: 1, set: gate.open = false}
    run: 5
    expect:
      failed: [fetch]
      always: [position.x < 4.2]
  a door that shuts on an agent puts it out by the nearer side:
    level: cell
    agent: thief
    entities: {gate: {open: true}}
    events: {at: 2.56, set: gate.open = false}
    run: 4
    expect:
      always: [time() < 2.6 or position.x > 10.49]
      holds: [done]
  one who is put elsewhere finds its way anew:
    level: detour
    spawn: {name: kit, agent: thief}
    events: {at: 1, set: "kit.position = vec3(20, 0)"}
    run: 2.3
    expect: {holds: [kit.done]}
  two pass in a corridor without touching:
    level: corridor
    spawn:
      - {name: a, agent: walker, position: [-5, 0], state: {at: [5, 0]}}
      - {name: b, agent: walker, position: [5, 0], state: {at: [-5, 0]}}
    run: 8
    expect:
      always: ["distance(a, b) > 0.79"]
      holds: [a.done, b.done]
  without avoidance they walk through each other:
    level: ghosts
    spawn:
      - {name: a, agent: walker, position: [-5, 0], state: {at: [5, 0]}}
      - {name: b, agent: walker, position: [5, 0], state: {at: [-5, 0]}}
    run: 2.5
    expect:
      holds: ["distance(a, b) < 0.1"]
  two crowds get through one doorway:
    level: doorway
    spawn:
      - {agent: walker, position: [0, -2], state: {at: [12, -4]}}
      - {agent: walker, position: [0, 0], state: {at: [12, 0]}}
      - {agent: walker, position: [0, 2], state: {at: [12, 4]}}
      - {agent: walker, position: [10, -2], state: {at: [-2, 4]}}
      - {agent: walker, position: [10, 0], state: {at: [-2, 0]}}
      - {agent: walker, position: [10, 2], state: {at: [-2, -4]}}
    run: 30
    expect:
      always:
        - all(all(a == b or distance(a, b) > 0.79 for b in tagged(walker)) for a in tagged(walker))
      holds: [all(a.done for a in tagged(walker))]
  one who stands in a doorway makes room:
    level: doorway
    spawn:
      - {name: idler, agent: walker, position: [5, 0], state: {done: true}}
      - {name: a, agent: walker, state: {at: [12, 0]}}
    run: 12
    expect:
      always: ["distance(a, idler) > 0.79"]
      holds: [a.done]
  a chase ends beside the quarry:
    level: doorway
    agent: hound
    spawn: {name: hare, agent: walker, tags: [quarry], position: [3, 4], state: {at: [15, 8]}}
    run: 12
    expect:
      always: ["distance(self, hare) > 0.79"]
      did: [follow]
  a shut door is reached from either side:
    level: cell
    spawn:
      - {name: west, agent: caller, position: [5, 0]}
      - {name: east, agent: caller, position: [15, 0]}
    run: 2
    expect: {holds: [west.done, east.done, west.position.x < 10, east.position.x > 10]}
  a leader without a body walks among those who avoid each other:
    level: doorway
    agent: boss
    run: 6
    expect: {holds: [done]}
  one who is carried elsewhere finds its way anew:
    level: doorway
    spawn:
      - {name: cart, position: [0, 0]}
      - {name: rider, agent: walker, position: [0, 0], state: {at: [15, 0], parent: cart}}
    events: {at: 0.1, set: "cart.position = vec3(4, -8)"}
    run: 10
    expect:
      always: ["abs(rider.position.x - 5) > 0.2 or abs(rider.position.y) < 0.6"]
      holds: [rider.done]
