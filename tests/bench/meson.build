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

bench = executable(
  'bench',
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
  'recording.c',
  'reloading.c',
  'report.c',
  'scale.c',
  'scoring.c',
  'society.c',
  'task.c',
  'watching.c',
  has_tools ? ['questions.c'] : [],
  has_studio ? ['studio.c', '../studio/client.c'] : [],
  c_args: has_tools ? '-DDEEM_COMMAND="@0@"'.format(deem_command.full_path()) : [],
  link_depends: has_tools ? deem_command : [],
  link_with: [baselines, test_support],
  dependencies: [test_dep, internal_studio_dep],
)

# These rows check their answers; their times decide nothing.
test(
  'bench',
  bench,
  args: ['craft-saving', 'crowd-memory', 'keyed-memory', 'lookahead', 'map', 'plan-tiny', 'plan-village'],
  timeout: 600,
)
