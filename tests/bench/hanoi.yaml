# The rules and the rods. families.c appends the discs, the goal and the agent.
variables:
  size: int
  clear: bool
  on: entity

actions:
  move:
    params:
      piece: {tag: disc}
      source: {tag: base}
      onto: {tag: base}
    requires:
      - piece.on == source
      - piece.clear
      - onto.clear
      - piece.size < onto.size
    effects:
      - piece.on = onto
      - source.clear = true
      - onto.clear = false

entities:
  rod_a: {tags: [base], state: {size: 99}}
  rod_b: {tags: [base], state: {size: 99, clear: true}}
  rod_c: {tags: [base], state: {size: 99, clear: true}}
