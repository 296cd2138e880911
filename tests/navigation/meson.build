# Optimised, because the reference ways and the crowds are heavy on arithmetic.
navigation_fixtures = static_library(
  'navigation-fixtures',
  'crowd.c',
  'reference.c',
  'scene.c',
  dependencies: test_dep,
)

test(
  'navigation',
  executable(
    'test-navigation',
    'budget_test.c',
    'build_test.c',
    'doors_test.c',
    'exports_test.c',
    'loading_test.c',
    'mesh_test.c',
    'placing_test.c',
    'sight_test.c',
    'soundness_test.c',
    'steer_test.c',
    'way_test.c',
    'world_test.c',
    '../lint/linting.c',
    '../world/forgery.c',
    '../world/stage.c',
    link_with: [navigation_fixtures, test_support],
    dependencies: [test_dep, internal_navigation_dep],
    override_options: quick_to_build,
  ),
  timeout: 600,
  env: {'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'},
)
