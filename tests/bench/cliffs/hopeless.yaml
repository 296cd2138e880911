# Workers who plan, without and with traders whose searches always end as `limit`.
variables: {axe: bool, wood: int, money: int, salt: int, silk: int, wine: int}
actions:
  fetch: {effects: [axe = true], do: {wait: "random(0.2, 0.4)"}}
  chop: {requires: [axe], effects: [axe = false, wood += 1], do: {wait: 0.3}}
  buy_salt: {effects: [salt += 1, money -= 2 * (salt + 0)]}
  sell_salt: {requires: [salt > 0], effects: [salt -= 1, money += 2 * salt + 4]}
  buy_silk: {effects: [silk += 1, money -= 2 * (silk + 1)]}
  sell_silk: {requires: [silk > 0], effects: [silk -= 1, money += 2 * silk + 4]}
  buy_wine: {effects: [wine += 1, money -= 2 * (wine + 2)]}
  sell_wine: {requires: [wine > 0], effects: [wine -= 1, money += 2 * wine + 4]}
goals:
  work: {conditions: [wood >= start(wood) + 1]}
  trade: {conditions: [money == 1001]}
agents:
  worker: {actions: [fetch, chop], goals: [work]}
  trader:
    actions: [buy_salt, sell_salt, buy_silk, sell_silk, buy_wine, sell_wine]
    goals: [trade]
scenarios:
  easy:
    spawn:
      - &workers {agent: worker, count: 200, spread: 100}
  hard:
    spawn: [*workers, {agent: trader, count: 80, spread: 100}]
