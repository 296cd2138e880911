=== an object offers its action to whoever senses it, by any sensor
sensors: {sight: {radius: 5, every: 0}, told: {manual: true, remember: 99}}
actions:
  sit: {offered_by: {tag: chair, claim: true}, do: [{wait: 99}]}
agents: {person: {sensors: [sight, told]}, cat: {extends: person, without: [sit]}, kitten: {extends: cat}}
entities:
  ana: {agent: person}
  bo: {agent: person}
  kit: {agent: kitten, position: [20, 0, 0]}
  near: {tags: [chair], position: [1, 0, 0]}
  far: {tags: [chair], position: [20, 0, 0]}
> run 1
0 ana starts sit(near)
> sense bo told far
> run 0.5
1 bo starts sit(far)

=== new furniture serves a planner with no edit to the agent
variables: {rested: bool}
actions: {doze: {cost: 9, effects: [rested = true], do: [{wait: 99}]}}
goals: {rest: {conditions: [rested]}}
agents: {person: {tags: [human], goals: [rest]}, robot: {goals: [rest]}}
entities: {ana: {agent: person}, r2: {agent: robot}, cot: {tags: [bed]}}
> skip 0.25
> edit doze: {cost: 9, => sleep: {offered_by: {tag: bed, sensed: false}, offered_to: human,
actions: `doze` is gone
agents: `person` has changed
actions: `sleep` is new
> run 0.25
0.25 ana plans rest: sleep(cot)
0.25 ana starts sleep(cot)
