# As many combinations to score, from one entity parameter and from three.
variables:
  worth: float
  taste: float
actions:
  cook:
    params: {a: {tag: food}, b: {tag: food}, c: {tag: food}}
    considerations:
      - {input: a.worth, bookends: [0, 2], curve: inverse}
      - {input: b.worth * taste, bookends: [0, 2], curve: inverse}
      - {input: abs(a.worth - c.worth), bookends: [0, 2], curve: inverse}
      - {input: a.worth * b.worth * c.worth, bookends: [0, 2], curve: inverse}
    do: {wait: 0.3}
agents:
  chef: {actions: [cook]}
scenarios:
  easy:
    spawn:
      - &chefs {agent: chef, count: 200, spread: 10, state: {taste: "random(0.0, 1.0)"}}
      - {tags: [food], count: 4096, spread: 10, state: &food {worth: "random(0.0, 1.0)"}}
  hard:
    spawn: [*chefs, {tags: [food], count: 16, spread: 10, state: *food}]
