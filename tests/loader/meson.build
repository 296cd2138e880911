test_programs += {
  'loader': files(
    'bindings_test.c',
    'declarations_test.c',
    'data_test.c',
    'definitions_test.c',
    'expressions_test.c',
    'keys_test.c',
    'limits_test.c',
    'loading.c',
    'memory_test.c',
    'mistakes_test.c',
    'robustness_test.c',
    'sheets_test.c',
    'society_test.c',
    'symbols_test.c',
    'tuning_test.c',
  ),
}

if 'locale' in test_programs
  test_programs += {'locale': [test_programs['locale'], files('locale_test.c')]}
endif

# A sanitizer has replaced malloc already.
if get_option('b_sanitize') == 'none' and cc.has_function('__libc_realloc')
  test_programs += {'malloc': files('malloc_test.c')}
endif
