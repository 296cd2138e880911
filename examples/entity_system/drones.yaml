# Mining drones. The game moves them and drains their batteries; deem only decides.
variables:
  battery: {type: float, min: 0, max: 100, external: true}
  cargo: {type: int, min: 0, max: 3}
  delivered: {type: int, min: 0}

methods:
  ore_left:
    doc: The loads that the target still holds.
    returns: float
    default: 1000

handlers:
  drive: {doc: Goes to the target.}
  drill: {doc: Takes a load from the target; fails if it is empty.}
  charge: {doc: Fills the battery.}

considerations:
  near:
    input: distance(self, target)
    bookends: [0, 200]
    curve: decay

actions:
  mine:
    target: {tag: deposit}
    requires:
      - cargo < 3
    considerations:
      - near
      - {method: ore_left, bookends: [0, 1000]}
      - {input: battery, bookends: [30, 60]}
    effects:
      - cargo += 1
    do:
      - call: drive()
      - locked:
          - call: drill()
  unload:
    target: {tag: dock}
    priority: 0.05
    considerations: [near]
    effects:
      - delivered += cargo
      - cargo = 0
    do:
      - call: drive()
      - locked:
          - call: charge()
  hover:
    do:
      - wait: 1

agents:
  drone:
    actions: [mine, unload]
    default_action: hover
