constants:
  pace: 4
  favoured: 10

actions:
  # Every cost is in seconds, so that walking and working can be weighed against each other.
  walk_to:
    params: {place: {tag: place}}
    cost: distance(self, place) / pace
    effects: [position = place.position]
    do: [{move_to: place}]
  rest:
    do: [{wait: 1}]

agents:
  crafter:
    doc: Knows every recipe, owns nothing, and takes any order.
    speed: pace
    planner: {quality: good}   # a proof of the cheapest round through the town is out of reach
    select: weighted_random    # draws an order, and keeps to it
    default_action: rest
    goals: [
      supply_clock, supply_spyglass, supply_lantern, supply_bell, supply_cart, supply_ale,
      supply_cloak, supply_sail, supply_boots, supply_masonry, supply_candles, supply_bread,
      supply_baskets, supply_rope,
    ]
    actions: [
      walk_to,
      # gathering
      drag_log, fell_tree, tap_resin, cut_reeds, dig_clay, pan_bog_iron, draw_water, find_flint,
      break_limestone, mine_copper, mine_iron, scoop_sand, gather_kelp, rake_salt, pull_flax,
      pick_woad, glean_barley, reap_barley, pluck_wool, shear_sheep, cut_honeycomb,
      # bench
      twist_reed_cord, twist_flax_cord, lay_rope, weave_reed_basket, weave_straw_basket, knap_knife,
      carve_mallet, bind_pick, whittle_poles, split_planks, saw_planks, cut_pegs, raise_barrel,
      make_wheel, nail_cart, peg_cart, join_casing, stitch_boots, grind_lens, build_lantern,
      build_spyglass, build_clock,
      # kiln
      burn_charcoal, char_sawdust, distil_tar, burn_kelp, burn_lime, fire_bricks, fire_pot,
      fire_crucible, fire_mould, melt_glass, blow_panes,
      # forge
      smelt_copper, smelt_iron, smelt_iron_with_lime, resmelt_slag, alloy_bronze, bake_steel,
      cut_nuggets, weld_nuggets, forge_hammer, forge_axe, cast_axe, forge_saw, forge_sickle,
      forge_shears, forge_needle, forge_blowpipe, forge_file, forge_nails, forge_hinge, bend_hoops,
      draw_wire, wind_springs, roll_tube, cut_gears, cast_bell,
      # loom
      spin_thread, spin_yarn, weave_linen, weave_cloth, sew_sail, sew_cloak,
      # vat
      leach_potash, steep_dye, dye_cloth, tan_hide, boil_varnish, mix_mortar,
      # kitchen
      grind_flour, knead_dough, bake_bread, sprout_malt, brew_ale, fill_cask, press_honeycomb,
      dip_candles,
      # market
      buy_tin, buy_hide, buy_salt, buy_iron, buy_needle, sell_basket, sell_planks, sell_honey,
      sell_bran, sell_iron,
      # stockpiles
      take_log, take_plank, take_charcoal, take_iron_ingot, take_tin_ingot, take_hide,
      # orders
      deliver_baskets, deliver_rope, deliver_bread, deliver_candles, deliver_masonry, deliver_boots,
      deliver_sail, deliver_cloak, deliver_ale, deliver_cart, deliver_bell, deliver_lantern,
      deliver_spyglass, deliver_clock,
    ]

  # A trade starts with its tools, and draws its own orders more often.
  baker:
    extends: crafter
    state: {knife: 1, sickle: 1, pot: 1}
    goals:
      - supply_bread: {priority: favoured}
      - supply_candles: {priority: favoured}
      - supply_ale: {priority: favoured}
  mason:
    extends: crafter
    state: {knife: 1, pick: 1, axe: 1}
    goals:
      - supply_masonry: {priority: favoured}
      - supply_baskets: {priority: favoured}
      - supply_bell: {priority: favoured}
  weaver:
    extends: crafter
    state: {knife: 1, shears: 1, needle: 1}
    goals:
      - supply_rope: {priority: favoured}
      - supply_boots: {priority: favoured}
      - supply_sail: {priority: favoured}
      - supply_cloak: {priority: favoured}
  carpenter:
    extends: crafter
    state: {knife: 1, mallet: 1, axe: 1, saw: 1}
    goals:
      - supply_baskets: {priority: favoured}
      - supply_ale: {priority: favoured}
      - supply_cart: {priority: favoured}
  smith:
    extends: crafter
    state: {knife: 1, pick: 1, hammer: 1, crucible: 1}
    goals:
      - supply_bell: {priority: favoured}
      - supply_lantern: {priority: favoured}
      - supply_spyglass: {priority: favoured}
      - supply_clock: {priority: favoured}
