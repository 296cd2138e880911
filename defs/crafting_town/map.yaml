# A recipe names a tag, and can be worked at any place that has it.
entities:
  # Sites, around the town.
  west_grove: {tags: [place, grove], position: [-34, 0, 8]}
  east_grove: {tags: [place, grove], position: [30, 0, -20]}
  marsh: {tags: [place, marsh], position: [-18, 0, -26]}
  quarry: {tags: [place, quarry], position: [-26, 0, 32]}
  mine: {tags: [place, mine], position: [-6, 0, 40]}
  shore: {tags: [place, shore], position: [8, 0, -36]}
  field: {tags: [place, field], position: [34, 0, 6]}
  pasture: {tags: [place, pasture], position: [26, 0, 26]}
  well: {tags: [place, well], position: [2, 0, -4]}

  # Stations.
  west_bench: {tags: [place, bench], position: [-12, 0, 2]}
  east_bench: {tags: [place, bench], position: [12, 0, -8]}
  north_kiln: {tags: [place, kiln], position: [-14, 0, 18]}
  south_kiln: {tags: [place, kiln], position: [-6, 0, -18]}
  north_forge: {tags: [place, forge], position: [-6, 0, 22]}
  south_forge: {tags: [place, forge], position: [-2, 0, -14]}
  loom: {tags: [place, loom], position: [16, 0, 10]}
  vat: {tags: [place, vat], position: [8, 0, -16]}
  kitchen: {tags: [place, kitchen], position: [10, 0, 2]}

  # Trade, and those who order.
  market: {tags: [place, market], position: [0, 0, 4]}
  inn: {tags: [place, inn], position: [6, 0, 8]}
  hall: {tags: [place, hall], position: [-4, 0, 10]}
  harbour: {tags: [place, harbour], position: [16, 0, -30]}

  # Stockpiles.
  timber_yard:
    tags: [place, stockpile]
    position: [-18, 0, 6]
    state: {log: 10, plank: 12, charcoal: 8}
  warehouse:
    tags: [place, stockpile]
    position: [12, 0, -24]
    state: {charcoal: 4, iron_ingot: 3, tin_ingot: 2, hide: 2}
