# How many of each item a crafter or a stockpile holds. What is made beyond `max` is lost.
variables:
  # Money.
  coin: {type: int, min: 0, max: 60}

  # Tools.
  knife: {type: int, min: 0, max: 1}
  mallet: {type: int, min: 0, max: 1}
  pick: {type: int, min: 0, max: 1}
  hammer: {type: int, min: 0, max: 1}
  axe: {type: int, min: 0, max: 1}
  saw: {type: int, min: 0, max: 1}
  sickle: {type: int, min: 0, max: 1}
  shears: {type: int, min: 0, max: 1}
  needle: {type: int, min: 0, max: 1}
  file: {type: int, min: 0, max: 1}
  blowpipe: {type: int, min: 0, max: 1}
  pot: {type: int, min: 0, max: 1}
  crucible: {type: int, min: 0, max: 1}

  # Raw materials.
  log: {type: int, min: 0, max: 12}
  resin: {type: int, min: 0, max: 6}
  reed: {type: int, min: 0, max: 20}
  clay: {type: int, min: 0, max: 12}
  water: {type: int, min: 0, max: 6}
  flint: {type: int, min: 0, max: 6}
  limestone: {type: int, min: 0, max: 8}
  copper_ore: {type: int, min: 0, max: 12}
  iron_ore: {type: int, min: 0, max: 16}
  sand: {type: int, min: 0, max: 12}
  kelp: {type: int, min: 0, max: 8}
  salt: {type: int, min: 0, max: 6}
  flax: {type: int, min: 0, max: 12}
  woad: {type: int, min: 0, max: 8}
  barley: {type: int, min: 0, max: 12}
  wool: {type: int, min: 0, max: 8}
  honeycomb: {type: int, min: 0, max: 4}
  hide: {type: int, min: 0, max: 4}

  # By-products.
  bark: {type: int, min: 0, max: 6}
  sawdust: {type: int, min: 0, max: 6}
  straw: {type: int, min: 0, max: 8}
  bran: {type: int, min: 0, max: 4}
  ash: {type: int, min: 0, max: 6}
  slag: {type: int, min: 0, max: 6}
  honey: {type: int, min: 0, max: 4}

  # Wood and fibre.
  pole: {type: int, min: 0, max: 8}
  plank: {type: int, min: 0, max: 16}
  peg: {type: int, min: 0, max: 18}
  cord: {type: int, min: 0, max: 8}
  thread: {type: int, min: 0, max: 16}
  yarn: {type: int, min: 0, max: 12}
  linen: {type: int, min: 0, max: 4}
  cloth: {type: int, min: 0, max: 4}
  blue_cloth: {type: int, min: 0, max: 4}
  leather: {type: int, min: 0, max: 4}

  # From the kiln and the vat.
  charcoal: {type: int, min: 0, max: 20}
  tar: {type: int, min: 0, max: 4}
  lime: {type: int, min: 0, max: 6}
  mould: {type: int, min: 0, max: 2}
  glass: {type: int, min: 0, max: 6}
  pane: {type: int, min: 0, max: 6}
  potash: {type: int, min: 0, max: 4}
  dye: {type: int, min: 0, max: 4}
  varnish: {type: int, min: 0, max: 4}

  # Metals.
  copper_ingot: {type: int, min: 0, max: 6}
  tin_ingot: {type: int, min: 0, max: 4}
  bronze_ingot: {type: int, min: 0, max: 6}
  iron_ingot: {type: int, min: 0, max: 8}
  iron_nugget: {type: int, min: 0, max: 12}
  steel_ingot: {type: int, min: 0, max: 4}

  # Parts.
  nail: {type: int, min: 0, max: 16}
  hinge: {type: int, min: 0, max: 4}
  hoop: {type: int, min: 0, max: 4}
  wire: {type: int, min: 0, max: 6}
  spring: {type: int, min: 0, max: 4}
  tube: {type: int, min: 0, max: 2}
  gear: {type: int, min: 0, max: 6}
  lens: {type: int, min: 0, max: 4}
  wheel: {type: int, min: 0, max: 4}
  barrel: {type: int, min: 0, max: 2}
  casing: {type: int, min: 0, max: 2}

  # From the kitchen.
  flour: {type: int, min: 0, max: 8}
  dough: {type: int, min: 0, max: 4}
  malt: {type: int, min: 0, max: 4}
  ale: {type: int, min: 0, max: 8}
  wax: {type: int, min: 0, max: 6}

  # Goods that are ordered.
  basket: {type: int, min: 0, max: 4}
  rope: {type: int, min: 0, max: 4}
  bread: {type: int, min: 0, max: 8}
  candle: {type: int, min: 0, max: 8}
  brick: {type: int, min: 0, max: 18}
  mortar: {type: int, min: 0, max: 8}
  boots: {type: int, min: 0, max: 2}
  sail: {type: int, min: 0, max: 1}
  cloak: {type: int, min: 0, max: 2}
  cask: {type: int, min: 0, max: 1}
  cart: {type: int, min: 0, max: 1}
  bell: {type: int, min: 0, max: 1}
  lantern: {type: int, min: 0, max: 2}
  spyglass: {type: int, min: 0, max: 2}
  clock: {type: int, min: 0, max: 1}
