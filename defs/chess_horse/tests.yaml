tests:
  it makes hammers and throws them:
    scenario: game
    agent: knight
    run: 60
    expect:
      did: [pick_up, drop_in_mixer, pick_up, drop_in_mixer, take_hammer, throw(player)]
      holds:
        - player.damage >= 6
  in a long game the mixer never jams, and the horse always has what it thinks it holds:
    scenario: game
    agent: knight
    run: 900
    expect:
      always:
        - mixer.head == none or (mixer.head.shape == block and mixer.head.parent == mixer)
        - mixer.handle == none or (mixer.handle.shape == cylinder and mixer.handle.parent == mixer)
        - held == none or (held.parent == self and distance(self, held) < 1.01)
        - time() < 60 or since(throw) < 60
  it leaves a shape that the mixer has:
    agent: horse
    spawn:
      - {name: spare, tags: [ingredient], position: [1, 0, 0], state: {shape: block}}
      - {name: cube, tags: [ingredient], position: [0.5, 0, 0], state: {shape: block}}
    run: 20
    expect:
      never: [pick_up(spare)]
      holds:
        - mixer.head == cube and held == none
  a waiting hammer comes before new ingredients:
    scenario: hammer_ready
    agent: knight
    run: 6
    expect:
      did: [take_hammer, throw, pick_up(cube)]
  it throws only weapons:
    agent: horse
    spawn:
      - {name: rod, tags: [ingredient], state: {shape: cylinder}}
    state: {held: rod}
    expect:
      picks: drop_in_mixer
      scores: {throw: 0}
  an ingredient that drops in mid-pickup leaves nothing floating:
    scenario: distraction
    agent: knight
    run: 10
    expect:
      did: [pick_up(cube), drop_in_mixer, pick_up(rod), drop_in_mixer]
      always:
        - cube.parent != none or cube.position.y == 0
        - rod.parent != none or rod.position.y == 0
        - not (cube.parent == self and rod.parent == self)
        - since(pick_up) > 0.1 or held != none
  with nobody to aim at, a hammer becomes the handle of another:
    scenario: hide_and_seek
    agent: knight
    run: 35
    expect:
      did: [take_hammer, drop_in_mixer, take_hammer, throw(player)]
      holds:
        - player.damage == 3   # a plain hammer does 2
