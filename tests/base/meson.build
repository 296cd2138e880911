test_programs += {
  'base': files(
    'containers_test.c',
    'files_test.c',
    'maths_test.c',
    'memory_test.c',
    'number_test.c',
    'text_test.c',
  ),
}
