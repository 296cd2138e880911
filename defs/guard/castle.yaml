# The courtyard, and what a guard knows of it.
constants:
  running_speed: 4
  time_to_recognise: 1.5
  search_radius: 10

variables:
  alert: {type: enum, values: [calm, suspicious, searching, fighting]}
  lead: {type: vec3, doc: Where he last saw or heard something.}
  sword_drawn: bool
  health: {type: int, default: 3, min: 0}
  hidden: {type: bool, external: true, doc: The game says who is in the shadows.}

sensors:
  sight:
    tags: [intruder]
    radius: 12
    fov: 140
    remember: 3
    fog: true
    occluded: true
    where: [not target.hidden]
  hearing: {manual: true, remember: 1}

entities:
  post_1_gate: {tags: [post], position: [0, 0, 6]}
  post_2_well: {tags: [post], position: [12, 0, 6]}
  post_3_tower: {tags: [post], position: [12, 0, -6]}
  cart: {tags: [hiding_place], position: [-5, 0, 12]}
  haystack: {tags: [hiding_place], position: [4, 0, 14]}
  barrels: {tags: [hiding_place], position: [20, 0, 16]}
  cellar: {tags: [hiding_place], position: [20, 0, -12]}
