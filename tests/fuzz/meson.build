fuzz_sources = files(
  '../../src/cli/console.c',
  '../../src/cli/figures.c',
  '../../src/cli/ranking.c',
  '../../src/cli/session.c',
  '../../src/cli/system_posix.c',
  '../../src/cli/table.c',
  '../../src/cli/trace.c',
  '../document/reading.c',
  '../document/sheets.c',
  '../document/soundness.c',
  '../host/recording.c',
  '../world/audit.c',
  '../world/forgery.c',
  '../world/stage.c',
  '../world/story_files.c',
  '../world/town.c',
  'document.c',
  'expression.c',
  'living.c',
  'loading.c',
  'packed.c',
  'project.c',
  'seeds.c',
  'server.c',
  'sheet.c',
  'snapshot.c',
  'target.c',
  'trace.c',
  'words.c',
)
is_fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
fuzz_targets = static_library(
  'fuzz-targets',
  fuzz_sources,
  server_sources,
  has_studio ? 'studio.c' : [],
  dependencies: [test_dep, internal_studio_dep],
  override_options: is_fuzzing ? [] : quick_to_build,
)

test(
  'fuzz',
  executable(
    'test-fuzz',
    'replay_test.c',
    override_options: quick_to_build,
    link_with: [fuzz_targets, test_support],
    dependencies: test_dep,
  ),
  timeout: 600,
  env: {'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'},
)

# Every build compiles this, so that it cannot rot; only an instrumented one can link it.
fuzz_entry = static_library('fuzz-entry', 'libfuzzer.c', dependencies: test_dep)
if is_fuzzing
  executable(
    'fuzz',
    link_whole: fuzz_entry,
    link_with: [fuzz_targets, test_support],
    link_args: '-fsanitize=fuzzer',
    dependencies: test_dep,
  )
endif
