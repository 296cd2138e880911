test_programs += {
  'planner': files(
    'families.c',
    'oracle.c',
    'preparation_test.c',
    'property_test.c',
    'rig.c',
    'search_test.c',
    'why_test.c',
  ),
}
