test_programs += {
  'world': files(
    'stage.c',
    'story.c',
    'story_files.c',
    'story_test.c',
  ),
}
