=== an agent's profile goes before the world's, and constants follow those they are made from
constants: {aim: 1, nerve: 10, skill: aim * nerve}
variables: {noted: float}
profiles:
  easy: {constants: {aim: 0.5, nerve: nerve - 2}}
  brave: {constants: {nerve: 20}}
actions: {note: {effects: [noted = skill]}}
agents: {a: {think_every: 0, actions: [note]}, hero: {extends: a, profile: brave, state: {noted: nerve}}}
entities: {ana: {agent: a}, bo: {agent: hero}, cy: {agent: hero, profile: easy}}
> show ana.noted bo.noted cy.noted
0 20 8
> skip 0.25
> show ana.noted bo.noted cy.noted
10 20 4
> profile easy
> skip 0.25
> show ana.noted bo.noted cy.noted world_profile bo.profile
4 10 4 easy brave
> profile none bo
> skip 0.25
> show bo.noted
4
> profile hard
refused: the model has no such profile

=== a profile changes priorities at once, and a step may switch it
profiles:
  timid: {priorities: {flee: 3, fight: 0}}
actions:
  fight: {priority: 2, do: [{wait: 1}, {set: [profile = timid]}, {wait: 99}]}
  flee: {do: [{wait: 99}]}
agents: {a: {think_every: 99, actions: [{fight: {priority: 5}}, flee]}}
entities: {ana: {agent: a}}
> run 2
0 ana starts fight
1 ana takes the profile timid
1 ana stops fight: interrupted
1 ana starts flee
> profile none ana
> run 0.25
2 ana takes the profile none
2 ana stops flee: interrupted
2 ana starts fight

=== a profile changes sensors, speed and bookends
constants: {range: 5, pace: 1}
profiles: {keen: {constants: {range: 20, pace: 4}}}
sensors: {sight: {tags: [enemy], radius: range, every: 0}}
actions:
  chase: {target: {sensor: sight}, considerations: [{input: "distance(self, target)", bookends: [0, range], curve: inverse}], do: [{move_to: target}]}
  rest: {priority: 0.4, do: [{wait: 99}]}
agents: {a: {speed: pace, sensors: [sight], actions: [chase, rest]}}
entities: {ana: {agent: a}, bo: {agent: a, profile: keen}, orc: {tags: [enemy], position: [10, 0, 0]}}
> run 1
0 ana starts rest
0 bo starts chase(orc)
> show ana.position bo.position
[0, 0, 0] [4, 0, 0]

=== a profile is kept by name through an edit, and is dropped when it is gone
constants: {aim: 1}
variables: {noted: float}
profiles: {easy: {constants: {aim: 2}}}
actions: {note: {effects: [noted = aim]}}
agents: {a: {think_every: 0, actions: [note]}}
entities: {ana: {agent: a}}
> profile easy
> edit profiles: {easy: {constants: {aim: 2}}} => profiles: {hard: {}, easy: {constants: {aim: 3}}}
constants: `aim` has changed
variables: `profile` has changed
variables: `world_profile` has changed
actions: `note` has changed
agents: `a` has changed
profiles: `hard` is new
> skip 0.25
> show ana.noted world_profile
3 easy
> edit easy: => mild:
constants: `aim` has changed
variables: `profile` has changed
variables: `world_profile` has changed
actions: `note` has changed
agents: `a` has changed
profiles: `easy` is gone
profiles: `mild` is new
warning: the world's profile is gone, so it has none
> skip 0.25
> show ana.noted world_profile
1 none

=== a profile's shorter periods count from the switch
constants: {pause: 600}
variables: {age: {type: float, rate: 1}}
profiles: {alert: {constants: {pause: 0.25}}}
sensors: {sight: {tags: [orc], radius: 5, every: pause}}
actions:
  leave: {requires: [age >= 2], do: [{wait: 99}]}
  hit: {target: {sensor: sight}, do: [{wait: 99}]}
agents: {thinker: {think_every: pause, actions: [leave]}, guard: {sensors: [sight], actions: [hit]}}
entities: {ana: {agent: thinker}, bo: {agent: guard}}
> run 0.5
> profile alert
> run 0.5
0.5 none takes the profile alert
> spawn orc orc
> run 1.5
1 orc appears
1 bo starts hit(orc)
2 ana starts leave

=== a spawn's `profile: none` stands in place of its type's
constants: {full: 10}
variables: {health: int}
profiles: {tough: {constants: {full: 99}}}
agents: {boss: {profile: tough, state: {health: full}}}
entities: {ana: {agent: boss}, bo: {agent: boss, profile: none}}
> show ana.profile ana.health bo.profile bo.health
tough 99 none 10
> edit profile: none => profile: tough
entities: `bo` has changed

=== an entity whose profile is gone has none
profiles: {shy: {}}
entities: {ana: {profile: shy}}
> draft profile: shy =>
> edit shy => bold
variables: `profile` has changed
variables: `world_profile` has changed
entities: `ana` has changed
profiles: `shy` is gone
profiles: `bold` is new
warning: the profile of 1 entity is gone, so it has none
> show ana.profile
none

=== after a switch, a plan that was too dear is priced again
constants: {toll: 50}
profiles: {easy: {constants: {toll: 2}}}
variables: {across: bool}
actions:
  pay: {cost: toll, effects: [across = true], do: [{wait: 9}]}
  nap: {use: option, priority: 0.1, do: [{wait: 99}]}
goals:
  cross: {retry_after: 30, priority: 1 - plan_cost() / 50, conditions: [across]}
agents: {a: {actions: [pay, nap], goals: [cross]}}
entities: {ana: {agent: a}}
> run 1
0 ana starts nap
> profile easy ana
> run 0.5
1 ana takes the profile easy
1 ana stops nap: interrupted
1 ana plans cross: pay
1 ana starts pay
