test_programs += {
  'planner': files(
    'crafting_test.c',
    'families.c',
    'oracle.c',
    'preparation_test.c',
    'property_test.c',
    'rig.c',
    'search_test.c',
    'simplex_test.c',
    'why_test.c',
    'window_test.c',
  ),
}
