# Without it, all is built but `deem tune`.
nlopt = dependency(
  'nlopt',
  required: get_option('nlopt').disable_auto_if(meson.is_subproject()),
  include_type: 'system',
)

# Only the command and the studio link this.
questions_library = static_library(
  'deem-questions',
  files(
    'climb.c',
    'coverage.c',
    'crew.c',
    'diff.c',
    'diff_aim.c',
    'diff_clock.c',
    'diff_goals.c',
    'diff_moments.c',
    'diff_play.c',
    'knobs.c',
    'probe.c',
    'shortcuts.c',
    'shortfall.c',
    'stops.c',
    'survey.c',
    'sweep.c',
    'sweep_map.c',
    'tune.c',
    'tune_dials.c',
    'tune_nlopt.c',
    'tune_trials.c',
    'variant.c',
    'ways.c',
    'why.c',
    'why_step.c',
  ),
  c_args: nlopt.found() ? '-DDEEM_HAS_NLOPT' : [],
  include_directories: private_includes,
  dependencies: [library_dependencies, nlopt],
  gnu_symbol_visibility: 'hidden',
  pic: true,
  build_by_default: false,
)
