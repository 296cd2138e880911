"""A generated project of many files that refer to each other, and to one that all depend on."""
import random

CORE = """\
constants:
  FULL: 100
  PRICE: 2
variables:
  health: {type: float, min: 0, max: FULL, default: FULL, external: true}
  gold: {type: int, min: 0}
  stock: {type: int, per: goods, min: 0}
tables:
  goods:
    columns: {worth: int}
    rows:
      bread: {worth: 1}
      cheese: {worth: 3}
expressions:
  hurt: health < FULL / 2
considerations:
  healthy: {input: health, bookends: [0, FULL]}
  close:
    input: distance(self, target)
    bookends: [0, 30]
    curve: inverse
sensors:
  sight: {tags: [folk], radius: 30}
actions:
  idle:
    do:
      - wait: 1
agents:
  person:
    tags: [folk]
    sensors: [sight]
    default_action: idle
profiles:
  hard:
    constants: {PRICE: 4}
"""

TRADE = """\
constants:
  LOAD_{n}: 5
variables:
  hunger_{n}: {{type: float, min: 0, max: FULL, rate: 0.5}}
  wood_{n}: {{type: int, min: 0, max: 20}}
  mood_{n}: {{type: enum, values: [calm, cross]}}
considerations:
  hungry_{n}:
    doc: Rises slowly at first, then takes over.
    input: hunger_{n}
    bookends: [0, 100]
    curve: [[0, 0.1], [0.5, 0.3], [1, 1]]
actions:
  eat_{n}:
    requires:
      - gold >= PRICE
    considerations: [hungry_{n}, healthy]
    effects:
      - hunger_{n} = 0
      - gold -= PRICE
      - mood_{n} = calm
    do:
      - wait: 2
  quarrel_{n}:
    target: {{sensor: sight}}
    requires:
      - mood_{n} == calm and not hurt and target.wood_{a} > 3
    considerations: [close, hungry_{b}]
    cooldown: 20
    effects:
      - mood_{n} = cross
    do:
      - move_to: {{to: target, within: 2}}
      - run: rest_{n}
  rest_{n}:
    do:
      - {rest}
  chop_{n}:
    cost: 3 + hunger_{n} / 50
    requires:
      - wood_{n} < 20
    effects:
      - wood_{n} += LOAD_{n}
    do:
      - wait: 3
  sell_{n}:
    requires:
      - wood_{n} >= 10 and stock(bread) < 9
    effects:
      - gold += wood_{n} * goods.cheese.worth
      - stock(bread) += 1
      - wood_{n} = 0
    do:
      - wait: 1
goals:
  earn_{n}:
    priority: 0.5
    conditions:
      - gold >= start(gold) + 20
agents:
  trader_{n}:
    extends: person
    actions: [eat_{n}, quarrel_{n}, chop_{n}, sell_{n}{more}]
    goals: [earn_{n}]
"""


def trade_name(number):
    return f"trades/{number // 50:02}/trade_{number:04}.yaml"


def town(count):
    """Texts by path. Each trade uses names of earlier ones, so nothing depends on the last."""
    draw = random.Random(count)
    files = {"core.yaml": CORE}
    for n in range(count - 1):
        a, b, c = (draw.randrange(max(n, 1)) for _ in range(3))
        rest = f"run: rest_{a}" if n else "wait: 4"
        more = f", chop_{c}, sell_{c}" if n else ""
        files[trade_name(n)] = TRADE.format(n=n, a=a, b=b, rest=rest, more=more)
    return files
