# Uses the keys and functions that the projects in tests/cases leave out.
deem: 1
constants: {reach: 2 * half, half: 10, up: [0, 1, 0], motto: '"onward"'}
variables:
  ammo: {type: int, default: 12, min: 0, max: 30}
  größe: {type: float, step: 0.01, rate: ammo / 10}
  mood: {type: enum, values: [good, tired], doc: How it feels.}
  callsign: {type: string, pattern: '[A-Z]{2}\d+', default: AB1}
  pet: {type: entity, default: woods}
  aim: {type: vec3, external: true, default: up}
  alarm: {type: bool, shared: true}
methods:
  danger_at: {params: [entity, string], returns: float, reads: [ammo], default: 0.5}
handlers:
  play: {params: [string, int], takes: 0.5}
curves:
  soft: {keys: [[0, 0], {time: half, value: 1, in_weight: 0.5}], between: smooth}
  falling: inverse
considerations:
  risky:
    method: danger_at(target, mood)
    bookends: [0, reach]
    curve: soft
sensors:
  sight: {tags: enemy, box: [8, 2, 8], fov: 120, where: target.ammo > 0, every: 0, max: 4}
  hearing: {manual: true, remember: 5}
states:
  worn: {mood: tired, callsign: ZZ9}
  spent: [worn, {ammo: 0, aim: [1, 0, 0]}]
entities:
  woods: {tags: place, position: up, state: spent, agent: guard}
actions:
  hunt:
    target: {sensor: sight, tag: enemy, match: 'orc.*', nearest: 2, claim: true}
    params:
      shots: {range: [1, 3]}
      feeling: {values: [tired, good]}
      side: {values: [left, right]}
    while:
      - age(sight, target) < 3 or has_tag(target, enemy)
      - side == left and callsign != motto
    considerations: risky
    use: both
    inertia: 0.5
    retry_after: 2
    cooldown: clamp(since(hunt), 1, time())
    expects:
      - position = last_position(sight, target) + normalize(aim) * 2
      - mood = choose(ammo % 2 == 0, feeling, good)
    do:
      - first_of:
          - together:
              - call: play(side, random(1, shots))
              - wander: {radius: 3, around: woods}
          - sequence: [{forget: target}, {despawn: pet}]
      - race:
          - spawn: {name: cub, agent: guard, into: pet, spread: 1, state: {ammo: shots}}
          - emit: howl
goals:
  grow: {tier: 1, conditions: größe >= start(größe) + 1}
agents:
  guard:
    sensors: [sight, hearing]
    actions: hunt
    goals: grow
    select: top_n
    top_n: 2
    planner: {quality: good, search: backward, heuristic: unmet, weight: 2, max_steps: 9, max_nodes: 1e3}
  scout:
    extends: guard
    without: [hearing, grow]
    actions:
      - hunt: {target: {tag: place}, tier: 2}
scenarios:
  ambush:
    seed: 7
    state: {alarm: yes}
    spawn: [{name: ana, agent: scout, state: [worn, {pet: orc}]}, {name: orc, tags: enemy}]
    events:
      - {at: 5, sense: {agent: ana, sensor: hearing, target: orc}, spawn: {count: 3}}
tests:
  the scout hunts:
    scenario: ambush
    agent: ana
    methods: {danger_at: 1}
    run: 3
    expect:
      always: cub.ammo <= 3
      never:
        - hunt(orc, 2, good, left)
