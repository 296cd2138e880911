test_plugins = [
  shared_module('heuristic', 'plugins/heuristic.c', name_prefix: '', dependencies: plugin_dep),
  shared_module(
    'odd_drive',
    'plugins/odd_drive.c',
    name_prefix: '',
    override_options: ['b_sanitize=none'],
  ),
  shared_module('refusing', 'plugins/refusing.c', name_prefix: '', dependencies: plugin_dep),
]

# These tests run the built command, so they are not among the plain test programs.
test(
  'cli',
  executable(
    'test-cli',
    files(
      'crafting_test.c',
      'data_test.c',
      'decide_test.c',
      'docs_test.c',
      'files_test.c',
      'import_test.c',
      'levels_test.c',
      'lint_test.c',
      'nesting_test.c',
      'picture_test.c',
      'plan_test.c',
      'report_test.c',
      'run_test.c',
      'sheets_test.c',
      'shell.c',
      'society_test.c',
      'test_test.c',
      'tools_test.c',
      'trace_test.c',
      'usage_test.c',
      'width_test.c',
    ),
    c_args: '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
    link_with: test_support,
    override_options: quick_to_build,
    dependencies: test_dep,
  ),
  depends: [deem_command, examples, test_plugins],
  timeout: 600,
  priority: 1,
  env: {'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'},
)
