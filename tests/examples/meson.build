example_tests = files('../cli/shell.c', 'entity_system_test.c', 'game_test.c')
example_programs = [deem_command, examples]
if sdl.found()
  example_tests += files('window_test.c')
  example_programs += play
endif

test(
  'examples',
  executable(
    'test-examples',
    example_tests,
    play_sources,
    c_args: '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
    include_directories: include_directories('../../examples'),
    link_with: test_support,
    override_options: quick_to_build,
    dependencies: test_dep,
  ),
  depends: example_programs,
  timeout: 600,
  env: {'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'},
)
