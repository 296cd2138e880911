# Work at a bench. A tool is required but not used up, and what a batch leaves over is kept.
actions:
  twist_reed_cord:
    params: {place: {tag: bench}}
    cost: 2
    requires: ['distance(self, place) <= 0.5', reed >= 2]
    effects: [reed -= 2, cord += 1]
    do: [{wait: 2}]
  twist_flax_cord:
    params: {place: {tag: bench}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', flax >= 1]
    effects: [flax -= 1, cord += 2]
    do: [{wait: 3}]
  lay_rope:
    params: {place: {tag: bench}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', cord >= 4]
    effects: [cord -= 4, rope += 1]
    do: [{wait: 3}]
  weave_reed_basket:
    params: {place: {tag: bench}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', reed >= 5]
    effects: [reed -= 5, basket += 1]
    do: [{wait: 4}]
  weave_straw_basket:
    params: {place: {tag: bench}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', straw >= 4, cord >= 1]
    effects: [straw -= 4, cord -= 1, basket += 1]
    do: [{wait: 3}]

  # The first tools need no metal.
  knap_knife:
    params: {place: {tag: bench}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', flint >= 1, cord >= 1]
    effects: [flint -= 1, cord -= 1, knife += 1]
    do: [{wait: 4}]
  carve_mallet:
    params: {place: {tag: bench}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', knife >= 1, log >= 1]
    effects: [log -= 1, mallet += 1]
    do: [{wait: 4}]
  bind_pick:
    params: {place: {tag: bench}}
    cost: 4
    requires: ['distance(self, place) <= 0.5', flint >= 2, pole >= 1, cord >= 1]
    effects: [flint -= 2, pole -= 1, cord -= 1, pick += 1]
    do: [{wait: 4}]

  # Wood.
  whittle_poles:
    params: {place: {tag: bench}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', knife >= 1, log >= 1]
    effects: [log -= 1, pole += 2, bark += 1]
    do: [{wait: 3}]
  split_planks:
    params: {place: {tag: bench}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', mallet >= 1, log >= 1]
    effects: [log -= 1, plank += 2]
    do: [{wait: 6}]
  saw_planks:
    params: {place: {tag: bench}}
    cost: 3
    requires: ['distance(self, place) <= 0.5', saw >= 1, log >= 1]
    effects: [log -= 1, plank += 4, sawdust += 1]
    do: [{wait: 3}]
  cut_pegs:
    params: {place: {tag: bench}}
    cost: 2
    requires: ['distance(self, place) <= 0.5', knife >= 1, plank >= 1]
    effects: [plank -= 1, peg += 6]
    do: [{wait: 2}]
  raise_barrel:
    params: {place: {tag: bench}}
    cost: 8
    requires: ['distance(self, place) <= 0.5', mallet >= 1, plank >= 5, hoop >= 2]
    effects: [plank -= 5, hoop -= 2, barrel += 1]
    do: [{wait: 8}]
  make_wheel:
    params: {place: {tag: bench}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', saw >= 1, plank >= 2, pole >= 2, hoop >= 1]
    effects: [plank -= 2, pole -= 2, hoop -= 1, wheel += 1]
    do: [{wait: 6}]
  nail_cart:
    params: {place: {tag: bench}}
    cost: 8
    requires: ['distance(self, place) <= 0.5', hammer >= 1, wheel >= 2, plank >= 4, nail >= 8,
               tar >= 1]
    effects: [wheel -= 2, plank -= 4, nail -= 8, tar -= 1, cart += 1]
    do: [{wait: 8}]
  peg_cart:
    params: {place: {tag: bench}}
    cost: 16
    requires: ['distance(self, place) <= 0.5', mallet >= 1, wheel >= 2, plank >= 4, peg >= 12,
               tar >= 1]
    effects: [wheel -= 2, plank -= 4, peg -= 12, tar -= 1, cart += 1]
    do: [{wait: 16}]
  join_casing:
    params: {place: {tag: bench}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', saw >= 1, plank >= 2, peg >= 4, hinge >= 1,
               varnish >= 1]
    effects: [plank -= 2, peg -= 4, hinge -= 1, varnish -= 1, casing += 1]
    do: [{wait: 6}]

  # Fine work.
  stitch_boots:
    params: {place: {tag: bench}}
    cost: 8
    requires: ['distance(self, place) <= 0.5', knife >= 1, needle >= 1, leather >= 2, thread >= 1,
               wax >= 1]
    effects: [leather -= 2, thread -= 1, wax -= 1, boots += 1]
    do: [{wait: 8}]
  grind_lens:
    params: {place: {tag: bench}}
    cost: 8
    requires: ['distance(self, place) <= 0.5', glass >= 1, sand >= 1, water >= 1]
    effects: [glass -= 1, sand -= 1, water -= 1, lens += 1]
    do: [{wait: 8}]
  build_lantern:
    params: {place: {tag: bench}}
    cost: 6
    requires: ['distance(self, place) <= 0.5', hammer >= 1, pane >= 2, wire >= 1, hinge >= 1,
               candle >= 1]
    effects: [pane -= 2, wire -= 1, hinge -= 1, candle -= 1, lantern += 1]
    do: [{wait: 6}]
  build_spyglass:
    params: {place: {tag: bench}}
    cost: 8
    requires: ['distance(self, place) <= 0.5', lens >= 2, tube >= 1, leather >= 1]
    effects: [lens -= 2, tube -= 1, leather -= 1, spyglass += 1]
    do: [{wait: 8}]
  build_clock:
    params: {place: {tag: bench}}
    cost: 12
    requires: ['distance(self, place) <= 0.5', file >= 1, gear >= 4, spring >= 1, casing >= 1,
               pane >= 1]
    effects: [gear -= 4, spring -= 1, casing -= 1, pane -= 1, clock += 1]
    do: [{wait: 12}]
