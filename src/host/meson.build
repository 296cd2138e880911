library_sources += files(
  'choices.c',
  'phrase.c',
  'readings.c',
  'route.c',
  'stage.c',
  'survey.c',
  'test.c',
  'test_choices.c',
  'test_route.c',
  'test_run.c',
  'watcher.c',
)
