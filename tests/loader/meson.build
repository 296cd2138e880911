test_programs += {
  'loader': files(
    'bindings_test.c',
    'declarations_test.c',
    'definitions_test.c',
    'expressions_test.c',
    'keys_test.c',
    'limits_test.c',
    'loading.c',
    'mistakes_test.c',
    'robustness_test.c',
    'symbols_test.c',
  ),
}

if 'locale' in test_programs
  test_programs += {'locale': [test_programs['locale'], files('locale_test.c')]}
endif
