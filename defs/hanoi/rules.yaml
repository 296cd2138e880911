# The Towers of Hanoi, for a planning agent: N discs take 2^N - 1 moves. One action with three
# parameters covers every move.
variables:
  size: int
  clear: {type: bool, doc: Nothing lies on it.}
  on: {type: entity, doc: The rod or disc that it lies on.}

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
    do:
      - wait: 0.25

goals:
  tower_on_c:
    conditions:
      - disc1.on == disc2
      - disc2.on == disc3
      - disc3.on == disc4
      - disc4.on == rod_c

agents:
  monk: {actions: [move], goals: [tower_on_c]}

scenarios:
  temple:
    spawn:
      - {name: abbot, agent: monk}
