subdir('editing')

test(
  'studio',
  executable(
    'test-studio',
    files(
      '../cli/shell.c',
      'client.c',
      'command_test.c',
      'cost_test.c',
      'data_test.c',
      'game_test.c',
      'graph_test.c',
      'level_test.c',
      'nesting_test.c',
      'past_test.c',
      'questions_test.c',
      'safety_test.c',
      'sandbox_test.c',
      'society_test.c',
      'visit.c',
    ),
    editing_tests,
    c_args: [
      '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
      sdl.found() ? '-DHAS_PLAY' : [],
    ],
    link_with: test_support,
    override_options: quick_to_build,
    dependencies: [test_dep, internal_studio_dep],
  ),
  depends: [deem_command, examples, sdl.found() ? play : []],
  timeout: 600,
  priority: 1,
  env: {'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'},
)
