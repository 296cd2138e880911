# All but the window, so that tests can play without SDL.
play_sources = files('canvas.c', 'game.c', 'hooks.c', 'level.c', 'scenery.c', 'view.c')

sdl = dependency('sdl2', required: get_option('sdl'), include_type: 'system')
if sdl.found()
  play = executable(
    'play',
    'main.c',
    play_sources,
    c_args: has_studio ? '-DWITH_STUDIO' : [],
    dependencies: [deem_dep, studio_dep, sdl, maths],
  )
endif
