# A good plan need not be the cheapest, so only small errands are held to their steps.
tests:
  finished goods are only carried to the buyer:
    agent: crafter
    state: {clock: 1}
    goal: supply_clock
    expect:
      plan: [walk_to(hall), deliver_clock(hall)]
  leftovers are used, at the bench that is on the way:
    agent: crafter
    state: {cord: 4}
    goal: supply_rope
    expect:
      plan: [walk_to(east_bench), lay_rope(east_bench), walk_to(harbour), deliver_rope(harbour)]
  rope is made from nothing:
    agent: crafter
    goal: supply_rope
    expect: {status: found}
  a cask of ale is made from nothing:
    agent: crafter
    goal: supply_ale
    expect: {status: found}
  a cart is made from nothing:
    agent: crafter
    goal: supply_cart
    expect: {status: found}
  a clock is made from nothing, tools and all:
    agent: crafter
    goal: supply_clock
    expect: {status: found}
  with the warehouse empty, tin for a bell is paid for by selling something:
    agent: crafter
    scenario: bare_shelves
    goal: supply_bell
    expect: {status: found}

  the crafters gather, craft and deliver, and then do it again:
    scenario: workday
    run: 300
    expect:
      did: [walk_to, deliver_bread, deliver_bread]

  three who reach for two hides do not all get one:
    spawn:
      - {name: porter_1, agent: porter}
      - {name: porter_2, agent: porter}
      - {name: porter_3, agent: porter}
    run: 15
    expect:
      always:
        - warehouse.hide + porter_1.hide + porter_2.hide + porter_3.hide == 2
      holds:
        - warehouse.hide == 0
      failed: [take_hide]

# For the test of the stockpiles.
agents:
  porter: {speed: pace, actions: [walk_to, take_hide], goals: [fetch_hide], default_action: rest}
goals:
  fetch_hide: {conditions: hide >= 1}
