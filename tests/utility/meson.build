test_programs += {
  'utility': files('as_json.c', 'desk.c', 'formulas_test.c', 'kernels_test.c', 'select_test.c'),
}
