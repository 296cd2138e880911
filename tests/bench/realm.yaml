# An open world of 10,000 agents of 30 types among 50,000 props. Workers plan their trades, townsfolk
# follow their needs, beasts graze and hunt, and squads fight. What is eaten or killed is replaced.
variables:
  hunger: {type: float, min: 0, max: 100, rate: "1.5 * has_tag(self, living)"}
  thirst: {type: float, min: 0, max: 100, rate: "2 * has_tag(self, person)"}
  fatigue: {type: float, min: 0, max: 100, rate: "has_tag(self, living)"}
  boredom: {type: float, min: 0, max: 100, rate: "3 * has_tag(self, person)"}
  ripeness: {type: float, min: 0, max: 1, rate: "0.02 * has_tag(self, field)"}
  health: {type: int, default: 3}
  courage: {type: float, min: 0, max: 1}
  home: vec3
  coins: {type: int, min: 0}
  ammo: {type: int, min: 0, max: 20}
  spot: {type: enum, values: [afield, at_home, at_work]}
  edge: {type: int, min: 0, max: 3}     # uses left in the tool
  load: {type: int, min: 0, max: 3}
  wares: {type: int, min: 0, max: 2}
  stock: {type: int, min: 0}

states:
  born:
    home: position
    hunger: random(0, 70)
    thirst: random(0, 70)
    fatigue: random(0, 70)
    boredom: random(0, 70)
    courage: random(0.0, 1.0)
    coins: random(0, 20)
    ammo: random(0, 20)

sensors:
  danger: {tags: [predator, outlaw], radius: 10, max: 4, every: 0.25}
  pantry: {tags: [bush], radius: 14, max: 4, every: 1}
  town: {tags: [well, stall, bench, loot], radius: 25, max: 6, every: 1}
  company: {tags: [person], radius: 10, max: 4, every: 0.5}
  quarry: {tags: [game], radius: 15, max: 4, every: 0.25}
  victims: {tags: [person], radius: 12, max: 6, every: 0.25}
  ears: {hears: help, radius: 25, remember: 5}

considerations:
  hungry: {input: hunger, bookends: [40, 100], curve: quadratic}
  thirsty: {input: thirst, bookends: [40, 100], curve: quadratic}
  tired: {input: fatigue, bookends: [50, 100], curve: smoothstep}
  bored: {input: boredom, bookends: [20, 100]}
  brave: {input: courage, bookends: [-1, 1]}
  afraid: {input: courage, bookends: [0, 2], curve: inverse}
  near: {input: "distance(self, target)", bookends: [0, 30], curve: inverse}
  upon_us: {input: "distance(self, target)", bookends: [0, 8], curve: inverse}
  weak: {input: target.health, bookends: [0, 6], curve: inverse}

actions:
  roam: {do: [{wander: 8}, {wait: "random(0.5, 3.0)"}]}
  flee:
    target: {sensor: danger}
    priority: 1.5
    considerations: [upon_us, afraid]
    do:
      - set: [spot = afield]
      - emit: help
      - move_to: position + normalize(position - target.position) * 8
  eat:
    target: {sensor: pantry, claim: true}
    considerations: [hungry, near]
    do:
      - set: [spot = afield]
      - move_to: target
      - set: [hunger = 0]
      - spawn: {tags: [bush], spread: 20}
      - despawn: target
  drink:
    target: {sensor: town, tag: well}
    considerations: [thirsty, near]
    do: [{set: [spot = afield]}, {move_to: target}, {wait: 1}, {set: [thirst = 0]}]
  sleep:
    considerations: [tired]
    do: [{wait: "random(3.0, 6.0)"}, {set: [fatigue = 0]}]
  sit:
    target: {sensor: town, tag: bench, claim: true}
    considerations: [tired, near]
    effects: [fatigue -= 40]
    do: [{move_to: target}, {wait: 4}]
  chat:
    target: {sensor: company}
    considerations: [bored, near]
    effects: [boredom = 0, target.boredom -= 20]
    do: [{move_to: {to: target, within: 2}}, {wait: 2}]
  shop:
    target: {sensor: town, tag: stall}
    requires: [coins > 0]
    considerations: [bored, near, {input: coins, bookends: [0, 20]}]
    effects: [coins -= 1, target.coins += 1, boredom -= 30]
    do: [{move_to: target}, {wait: 2}]
  beg:
    target: {sensor: company}
    cooldown: 5
    considerations: [near, {input: target.coins, bookends: [0, 30]}]
    effects: [coins += 1, target.coins -= 1]
    do: [{move_to: {to: target, within: 1}}, {wait: 1}]
  perform:
    considerations: [brave, {input: count(company), bookends: [0, 4]}]
    cooldown: 6
    effects: [boredom = 0, coins += 1]
    do: {wait: 3}
  scavenge:
    target: {sensor: town, tag: loot, claim: true}
    considerations: [near]
    do: [{move_to: target}, {set: [coins += 1]}, {despawn: target}]

  hunt:
    target: {sensor: quarry}
    cooldown: 1
    considerations: [near, weak]
    effects: [target.health -= 2]
    do: {move_to: {to: target, within: 1}}
  rob:
    target: {sensor: victims}
    cooldown: 2
    considerations: [near, weak, brave]
    effects: [target.health -= 1, coins += 1]
    do: {move_to: {to: target, within: 1}}
  fight:
    target: {sensor: danger}
    cooldown: 1
    considerations: [near, weak, brave]
    effects: [target.health -= 1]
    do: [{move_to: {to: target, within: 1}}, {wait: 0.5}]
  shoot:
    target: {sensor: danger}
    requires: [ammo > 0]
    considerations: [near, weak]
    effects: [ammo -= 1, target.health -= 1]
    do: {wait: 1}
  answer_call:
    target: {sensor: ears, claim: true}
    considerations: [near, brave]
    cooldown: 4
    do: {move_to: {to: target, within: 2}}
  recover:
    use: option
    tier: 1
    requires: [health <= 0]
    do: [{wait: 5}, {set: [health = 3]}]
  deer_dies:
    use: option
    tier: 1
    requires: [health <= 0]
    do: [{spawn: {agent: deer, position: home}}, {despawn: self}]
  rabbit_dies:
    use: option
    tier: 1
    requires: [health <= 0]
    do: [{spawn: {agent: rabbit, position: home}}, {despawn: self}]
  sheep_dies:
    use: option
    tier: 1
    requires: [health <= 0]
    do: [{spawn: {agent: sheep, position: home}}, {despawn: self}]
  boar_dies:
    use: option
    tier: 1
    requires: [health <= 0]
    do: [{spawn: {agent: boar, position: home}}, {despawn: self}]

  sweep:
    do:
      - roles:
          lookout: {order: cover, prefer: member.ammo}
          runner: {order: advance, count: 2, timeout: 10}
  cover: {on_request: true, priority: 0.6, do: {wait: "random(2.0, 4.0)"}}
  advance: {on_request: true, priority: 0.6, do: {wander: 10}}
  regroup: {priority: 0.1, do: {wait: "random(0.5, 2.0)"}}

  walk_to_tree:
    target: {tag: tree, nearest: 3}
    cost: 1 + distance(self, target)
    effects: [spot = at_work]
    expects: [position = target.position]
    do: {move_to: target}
  walk_to_rock:
    target: {tag: rock, nearest: 3}
    cost: 1 + distance(self, target)
    effects: [spot = at_work]
    expects: [position = target.position]
    do: {move_to: target}
  walk_to_field:
    target: {tag: field, nearest: 3}
    requires: [target.ripeness >= 0.3]
    cost: 1 + distance(self, target)
    effects: [spot = at_work]
    expects: [position = target.position]
    do: {move_to: target}
  walk_home:
    cost: 1 + distance(position, home)
    effects: [spot = at_home]
    expects: [position = home]
    do: {move_to: home}
  sharpen:
    requires: [spot == at_home]
    effects: [edge = 3]
    do: {wait: "random(0.5, 1.5)"}
  harvest:
    requires: [spot == at_work, edge > 0, load < 3]
    effects: [edge -= 1, load += 1]
    do: {wait: "random(0.5, 1.5)"}
  store:
    requires: [spot == at_home, load > 0]
    effects: [load -= 1, stock += 1]
    do: {wait: 0.5}
  craft:
    requires: [spot == at_home, load >= 2, wares < 2]
    effects: [load -= 2, wares += 1]
    do: {wait: 2}
  sell:
    requires: [spot == at_home, wares > 0]
    effects: [wares -= 1, coins += 3]
    do: {wait: 1}

goals:
  gather: {priority: 0.45, retry_after: 2, conditions: [stock >= start(stock) + 3]}
  earn: {priority: 0.45, retry_after: 2, conditions: [coins >= start(coins) + 6]}

agents:
  villager:
    tags: [living, person]
    speed: 3
    think_every: 0.5
    state: born
    sensors: [danger, pantry, town]
    actions: [flee, eat, drink, sleep, recover]
    default_action: roam

  woodcutter: {extends: villager, actions: [walk_to_tree, walk_home, sharpen, harvest, store], goals: [gather]}
  miner: {extends: villager, actions: [walk_to_rock, walk_home, sharpen, harvest, store], goals: [gather]}
  farmer: {extends: villager, actions: [walk_to_field, walk_home, sharpen, harvest, store], goals: [gather]}
  carpenter: {extends: villager, actions: [walk_to_tree, walk_home, sharpen, harvest, craft, sell], goals: [earn]}
  smith: {extends: villager, actions: [walk_to_rock, walk_home, sharpen, harvest, craft, sell], goals: [earn]}
  baker: {extends: villager, actions: [walk_to_field, walk_home, sharpen, harvest, craft, sell], goals: [earn]}
  hunter: {extends: villager, speed: 4, sensors: [quarry], actions: [hunt, shoot]}

  child: {extends: villager, speed: 4, sensors: [company], actions: [chat, scavenge]}
  elder: {extends: villager, speed: 1.5, think_every: 1, sensors: [company], actions: [chat, sit]}
  merchant: {extends: villager, sensors: [company], actions: [{shop: {priority: 1.3}}, chat]}
  noble: {extends: villager, select: weighted_random, sensors: [company], actions: [shop, sit, chat]}
  bard: {extends: villager, sensors: [company], actions: [perform, chat]}
  beggar: {extends: villager, sensors: [company], actions: [beg, scavenge, sit]}
  healer: {extends: villager, sensors: [ears], actions: [answer_call, shop]}

  crow: {tags: [living], speed: 6, think_every: 1, state: born, sensors: [pantry], actions: [eat, sleep], default_action: roam}
  deer: {extends: crow, tags: [game], speed: 4, think_every: 0.25, sensors: [danger], actions: [flee, deer_dies]}
  rabbit: {extends: crow, tags: [game], speed: 3, think_every: 0.25, sensors: [danger], actions: [flee, rabbit_dies]}
  sheep: {extends: crow, tags: [game], speed: 2, sensors: [danger], actions: [flee, sheep_dies]}
  boar: {extends: crow, tags: [game], speed: 3, think_every: 0.5, sensors: [danger], actions: [fight, boar_dies]}
  wolf:
    tags: [living, predator]
    speed: 5
    think_every: 0.25
    state: born
    sensors: [quarry]
    actions: [hunt, sleep, recover]
    default_action: roam
  bear: {extends: wolf, speed: 3, sensors: [pantry], actions: [eat]}

  guard:
    tags: [living]
    speed: 4
    think_every: 0.25
    state: born
    sensors: [danger, ears]
    actions: [fight, answer_call, sleep]
    default_action: roam
  soldier: {extends: guard, tags: [soldier], actions: [cover, advance]}
  archer: {extends: soldier, actions: [shoot]}
  bandit:
    tags: [living, outlaw]
    speed: 4
    think_every: 0.25
    state: born
    sensors: [victims]
    actions: [rob, sleep, recover, cover, advance]
    default_action: roam
  thief: {extends: bandit, combine: geometric_mean, sensors: [town], actions: [scavenge]}
  platoon: {members: {tag: soldier, nearest: 5}, think_every: 0.5, actions: [{sweep: {retry_after: 1}}, regroup]}
  warband: {members: {tag: outlaw, nearest: 5}, think_every: 0.5, actions: [{sweep: {retry_after: 1}}, regroup]}
  caravan: {extends: villager, speed: 2, actions: [shop]}

scenarios:
  realm:
    spawn:
      - {tags: [tree], count: 18000, spread: 500}
      - {tags: [rock], count: 5000, spread: 500}
      - {tags: [field], count: 3000, spread: 500, state: {ripeness: "random(0.0, 1.0)"}}
      - {tags: [bush], count: 8000, spread: 500}
      - {tags: [well], count: 800, spread: 500}
      - {tags: [stall], count: 600, spread: 500}
      - {tags: [bench], count: 1000, spread: 500}
      - {tags: [scenery], count: 13600, spread: 500}
      - {agent: villager, count: 600, spread: 500}
      - {agent: woodcutter, count: 700, spread: 500}
      - {agent: miner, count: 500, spread: 500}
      - {agent: farmer, count: 800, spread: 500}
      - {agent: carpenter, count: 300, spread: 500}
      - {agent: smith, count: 300, spread: 500}
      - {agent: baker, count: 300, spread: 500}
      - {agent: hunter, count: 200, spread: 500}
      - {agent: child, count: 500, spread: 500}
      - {agent: elder, count: 300, spread: 500}
      - {agent: merchant, count: 250, spread: 500}
      - {agent: noble, count: 100, spread: 500}
      - {agent: bard, count: 100, spread: 500}
      - {agent: beggar, count: 150, spread: 500}
      - {agent: healer, count: 100, spread: 500}
      - {agent: caravan, count: 100, spread: 500}
      - {agent: crow, count: 400, spread: 500}
      - {agent: deer, count: 600, spread: 500}
      - {agent: rabbit, count: 700, spread: 500}
      - {agent: sheep, count: 500, spread: 500}
      - {agent: boar, count: 200, spread: 500}
      - {agent: wolf, count: 250, spread: 500}
      - {agent: bear, count: 50, spread: 500}
      - {agent: guard, count: 300, spread: 500}
      - {agent: soldier, count: 700, spread: 500}
      - {agent: archer, count: 300, spread: 500}
      - {agent: bandit, count: 350, spread: 500}
      - {agent: thief, count: 100, spread: 500}
      - {agent: platoon, count: 180, spread: 500}
      - {agent: warband, count: 70, spread: 500}
