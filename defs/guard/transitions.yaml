# What puts the guard on his guard. These hold no channel, so they happen beside whatever he does.
# He calms down by himself, through the `effects` of `suspicion`, `search` and `arrest`.
actions:
  notice_a_shape:
    channels: []
    target: {sensor: sight}
    requires: [alert == calm]
    effects:
      - alert = suspicious
      - lead = target.position

  notice_a_noise:
    channels: []
    target: {sensor: hearing}
    requires: [alert == calm]
    effects:
      - alert = suspicious
      - lead = last_position(hearing, target)
    do:
      - wait: 0.3

  recognise:
    doc: A glimpse is not enough, unless he is already looking for someone.
    channels: []
    target: {sensor: sight}
    requires:
      - alert == suspicious or alert == searching
    while:
      - age(sight, target) == 0
    do:
      - wait: choose(alert == searching, 0.2, time_to_recognise)
    effects: [alert = fighting]

  lose_track:
    channels: []
    requires:
      - alert == fighting
      - count(sight) == 0
    effects: [alert = searching]

  give_up:
    doc: What lies behind shut doors he leaves alone.
    channels: []
    while:
      - alert == suspicious or alert == searching
      - path_length(self, lead) > 1000
    do:
      - wait: 3
    effects: [alert = calm]
