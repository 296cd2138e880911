=== a sensor looks in the first tick, and news makes the agent think
sensors: {sight: {tags: [foe], radius: 5}}
actions: {stare: {target: {sensor: sight}, cooldown: 0, do: [{wait: 0.5}]}}
agents: {a: {think_every: 99, sensors: [sight], actions: [stare]}}
entities: {ana: {agent: a, tags: [foe]}, orc: {tags: [foe], position: [5, 0, 0]}}
> run 0.25
0 ana starts stare(orc)
> set orc.position 5.1 0 0
> run 2
0.5 ana stops stare(orc): succeeded
> set orc.position 1 0 0
> run 0.25
2.25 ana starts stare(orc)

=== a sensor remembers what it lost, and where
variables: {held: int, age: float, spot: vec3}
sensors: {sight: {tags: [foe], radius: 5, remember: 1}}
actions:
  note:
    effects:
      - held = count(sight)
      - age = min(age(sight, orc), 99)
      - spot = choose(held > 0, last_position(sight, orc), spot)
agents: {a: {think_every: 0, sensors: [sight], actions: [note]}}
entities: {ana: {agent: a}, orc: {tags: [foe], position: [3, 0, 0]}}
> skip 1
> show ana.held ana.age ana.spot
1 0 [3, 0, 0]
> set orc.position 30 0 0
> skip 0.75
> show ana.held ana.age ana.spot
1 0.5 [3, 0, 0]
> skip 0.75
> show ana.held ana.age
0 99

=== a sensor looks only every so often
sensors: {sight: {tags: [foe], radius: 5, every: 2}}
actions: {stare: {target: {sensor: sight}, do: [{wait: 9}]}}
agents: {a: {sensors: [sight], actions: [stare]}}
entities: {ana: {agent: a}, orc: {tags: [foe], position: [9, 0, 0]}}
> run 0.25
> set orc.position 1 0 0
> run 3
2 ana starts stare(orc)

=== a lower level of detail stretches the timers
sensors: {sight: {tags: [foe], radius: 5, every: 0.5}}
actions: {stare: {target: {sensor: sight}, do: [{wait: 9}]}}
agents: {a: {sensors: [sight], actions: [stare]}}
entities: {ana: {agent: a}, orc: {tags: [foe], position: [9, 0, 0]}}
> detail ana 0.25
> run 0.25
> set orc.position 1 0 0
> run 3
2 ana starts stare(orc)

=== a manual sensor holds only what it is told of, until it forgets
sensors: {hearing: {manual: true, remember: 1}}
actions: {listen: {target: {sensor: hearing}, do: [{wait: 0.5}]}}
agents: {a: {sensors: [hearing], actions: [listen]}}
entities: {ana: {agent: a}, orc: {}}
> run 0.5
> sense ana hearing orc
> run 3
0.5 ana starts listen(orc)
1 ana stops listen(orc): succeeded
1 ana starts listen(orc)
1.5 ana stops listen(orc): succeeded

=== a report without remember is still noticed
sensors: {hearing: {manual: true}}
actions: {listen: {target: {sensor: hearing}, do: [{wait: 0.5}]}}
agents: {a: {sensors: [hearing], actions: [listen]}}
entities: {ana: {agent: a}, orc: {}}
> run 0.5
> sense ana hearing orc
> run 2
0.5 ana starts listen(orc)
1 ana stops listen(orc): succeeded

=== forget drops an entity from the agent's sensors
sensors: {hearing: {manual: true, remember: 99}}
actions: {check: {target: {sensor: hearing}, do: [{forget: target}, {wait: 0.5}]}}
agents: {a: {sensors: [hearing], actions: [check]}}
entities: {ana: {agent: a}, elf: {}, orc: {}}
> sense ana hearing orc
> sense ana hearing elf
> run 2
0 ana starts check(elf)
0.5 ana stops check(elf): succeeded
0.5 ana starts check(orc)
1 ana stops check(orc): succeeded

=== a despawned entity is not remembered
variables: {held: int}
sensors: {sight: {tags: [foe], remember: 99}}
actions: {note: {effects: [held = count(sight)]}}
agents: {a: {think_every: 0, sensors: [sight], actions: [note]}}
entities: {ana: {agent: a}, elf: {tags: [foe]}, orc: {tags: [foe]}}
> skip 0.25
> despawn orc
> skip 0.25
> show ana.held
1
