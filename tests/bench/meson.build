# As `cc -O2` builds them: the project's own float options are undone.
baselines = static_library(
  'baselines',
  'baseline_craft.c',
  'baseline_htn.c',
  'baseline_map.c',
  'baseline_mixed.c',
  'baseline_plan.c',
  'baseline_score.c',
  c_args: cc.get_supported_arguments('-fmath-errno', '-ffp-contract=fast'),
  override_options: ['optimization=2'],
  dependencies: test_dep,
)

# Detour alone is what the ways are held against.
navigation_bench = declare_dependency()
detour = has_navigation ? cpp.find_library('Detour', required: false) : declare_dependency()
if has_navigation and detour.found()
  navigation_bench = declare_dependency(
    compile_args: '-DHAS_LEVEL_ROWS',
    sources: files('baseline_detour.cpp', 'levels.c'),
    link_with: navigation_fixtures,
    dependencies: [internal_navigation_dep, detour],
  )
endif

bench = executable(
  'bench',
  'cliffs_crowds.c',
  'cliffs_planning.c',
  'cliffs_sensors.c',
  'crafting.c',
  'data.c',
  'families.c',
  'fixture.c',
  'inputs.c',
  'loading.c',
  'main.c',
  'measure.c',
  'mixed.c',
  'nesting.c',
  'planning.c',
  'realm.c',
  'recording.c',
  'reloading.c',
  'report.c',
  'scale.c',
  'scoring.c',
  'society.c',
  'task.c',
  'tree.c',
  'twins.c',
  'watching.c',
  has_tools ? ['questions.c', 'typing.c'] : [],
  has_studio ? ['studio.c', '../studio/client.c'] : [],
  c_args: has_tools ? ['-DDEEM_COMMAND="@0@"'.format(deem_command.full_path())] : [],
  link_depends: has_tools ? [deem_command] : [],
  link_with: [baselines, test_support],
  dependencies: [test_dep, internal_studio_dep, navigation_bench],
)

# These rows check their answers; their times decide nothing.
test(
  'bench',
  bench,
  args: [
    'cliff-prop-*',
    'craft-saving',
    'crowd-memory',
    'keyed-memory',
    'lookahead',
    'map',
    'plan-tiny',
    'plan-village',
  ],
  timeout: 600,
)
