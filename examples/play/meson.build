# All but the window, so that tests can play without SDL.
play_sources = files('canvas.c', 'game.c', 'hooks.c', 'level.c', 'scenery.c', 'view.c')

sdl = dependency('sdl2', required: get_option('sdl'), include_type: 'system')
if sdl.found()
  play = executable('play', 'main.c', play_sources, dependencies: [deem_dep, sdl, maths])
endif
