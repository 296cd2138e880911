# A guard in a stealth game, as a state machine:
#
#   patrol ──► suspicion ──► combat ◄──► search
#     ▲            │            │          │
#     └────────────┴────────────┴──────────┘
#
# This file has the states, which are groups: each says when it holds and what the guard may do in
# it. transitions.yaml moves the guard between them, and moves.yaml has what he does.
# A state fails when its `while` turns false, and `retry_after: 0` lets him come back to it at once.
agents:
  guard:
    tags: [guard]
    speed: 1.5
    sensors: [sight, hearing]
    actions:
      - patrol
      - suspicion
      - search
      - combat
      - notice_a_shape
      - notice_a_noise
      - recognise
      - lose_track
      - give_up

actions:
  patrol:
    while: [alert == calm]
    retry_after: 0
    options: [walk_the_round]

  suspicion:
    doc: He stops, stares at what he noticed, and then goes to look.
    while: [alert == suspicious]
    retry_after: 0
    do:
      - emit: who_goes_there
      - face: lead
      - wait: 2
    options: [investigate]
    once: true
    effects: [alert = calm]

  search:
    doc: He runs to where he lost the intruder, and tries the hiding places near it.
    while: [alert == searching]
    retry_after: 0
    do:
      - emit: come_out
      - move_to: {to: lead, speed: running_speed}
    options: [sweep]
    once: true
    effects: [alert = calm]

  combat:
    doc: However the fight ends, he puts his sword away before he does anything else.
    while: [alert == fighting]
    retry_after: 0
    do:
      - emit: halt
      - set: sword_drawn = true
    select: first
    options: [arrest, strike, chase, stand_ready]
    on_exit:
      - wait: 0.5
      - set: sword_drawn = false
