# An order is filled by delivering its goods, and then it can be taken again. The shallow ones come
# first. No goal says how its goods are made: that is left to the planner.
goals:
  supply_baskets: {conditions: basket_orders > start(basket_orders)}
  supply_rope: {conditions: rope_orders > start(rope_orders)}
  supply_bread: {conditions: bread_orders > start(bread_orders)}
  supply_candles: {conditions: candle_orders > start(candle_orders)}
  supply_masonry: {conditions: masonry_orders > start(masonry_orders)}
  supply_boots: {conditions: boot_orders > start(boot_orders)}
  supply_sail: {conditions: sail_orders > start(sail_orders)}
  supply_cloak: {conditions: cloak_orders > start(cloak_orders)}
  supply_ale: {conditions: ale_orders > start(ale_orders)}
  supply_cart: {conditions: cart_orders > start(cart_orders)}
  supply_bell: {conditions: bell_orders > start(bell_orders)}
  supply_lantern: {conditions: lantern_orders > start(lantern_orders)}
  supply_spyglass: {conditions: spyglass_orders > start(spyglass_orders)}
  supply_clock: {conditions: clock_orders > start(clock_orders)}

# How many of each a crafter has filled.
variables:
  basket_orders: {type: int, min: 0}
  rope_orders: {type: int, min: 0}
  bread_orders: {type: int, min: 0}
  candle_orders: {type: int, min: 0}
  masonry_orders: {type: int, min: 0}
  boot_orders: {type: int, min: 0}
  sail_orders: {type: int, min: 0}
  cloak_orders: {type: int, min: 0}
  ale_orders: {type: int, min: 0}
  cart_orders: {type: int, min: 0}
  bell_orders: {type: int, min: 0}
  lantern_orders: {type: int, min: 0}
  spyglass_orders: {type: int, min: 0}
  clock_orders: {type: int, min: 0}

actions:
  deliver_baskets:
    params: {place: {tag: inn}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', basket >= 2]
    effects: [basket -= 2, coin += 5, basket_orders += 1]
    do: [{wait: 1}]
  deliver_rope:
    params: {place: {tag: harbour}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', rope >= 1]
    effects: [rope -= 1, coin += 4, rope_orders += 1]
    do: [{wait: 1}]
  deliver_bread:
    params: {place: {tag: inn}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', bread >= 4]
    effects: [bread -= 4, coin += 6, bread_orders += 1]
    do: [{wait: 1}]
  deliver_candles:
    params: {place: {tag: hall}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', candle >= 4]
    effects: [candle -= 4, coin += 7, candle_orders += 1]
    do: [{wait: 1}]
  deliver_masonry:
    params: {place: {tag: hall}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', brick >= 12, mortar >= 4]
    effects: [brick -= 12, mortar -= 4, coin += 10, masonry_orders += 1]
    do: [{wait: 1}]
  deliver_boots:
    params: {place: {tag: harbour}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', boots >= 1]
    effects: [boots -= 1, coin += 14, boot_orders += 1]
    do: [{wait: 1}]
  deliver_sail:
    params: {place: {tag: harbour}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', sail >= 1]
    effects: [sail -= 1, coin += 16, sail_orders += 1]
    do: [{wait: 1}]
  deliver_cloak:
    params: {place: {tag: hall}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', cloak >= 1]
    effects: [cloak -= 1, coin += 16, cloak_orders += 1]
    do: [{wait: 1}]
  deliver_ale:
    params: {place: {tag: inn}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', cask >= 1]
    effects: [cask -= 1, coin += 18, ale_orders += 1]
    do: [{wait: 1}]
  deliver_cart:
    params: {place: {tag: harbour}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', cart >= 1]
    effects: [cart -= 1, coin += 22, cart_orders += 1]
    do: [{wait: 1}]
  deliver_bell:
    params: {place: {tag: hall}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', bell >= 1]
    effects: [bell -= 1, coin += 24, bell_orders += 1]
    do: [{wait: 1}]
  deliver_lantern:
    params: {place: {tag: inn}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', lantern >= 1]
    effects: [lantern -= 1, coin += 24, lantern_orders += 1]
    do: [{wait: 1}]
  deliver_spyglass:
    params: {place: {tag: harbour}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', spyglass >= 1]
    effects: [spyglass -= 1, coin += 30, spyglass_orders += 1]
    do: [{wait: 1}]
  deliver_clock:
    params: {place: {tag: hall}}
    cost: 1
    requires: ['distance(self, place) <= 0.5', clock >= 1]
    effects: [clock -= 1, coin += 40, clock_orders += 1]
    do: [{wait: 1}]
