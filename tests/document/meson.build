test_programs += {
  'document': files(
    'diagnostics_test.c',
    'encoding_test.c',
    'json_test.c',
    'limits_test.c',
    'nearest_test.c',
    'obj_test.c',
    'project_test.c',
    'property_test.c',
    'reading.c',
    'rewrite_property_test.c',
    'rewrite_test.c',
    'sheet_files_test.c',
    'sheet_property_test.c',
    'sheet_test.c',
    'sheets.c',
    'soundness.c',
    'yaml_mistakes_test.c',
    'yaml_test.c',
  ),
}

# Few machines have these locales installed, so they are compiled from the C library's sources.
localedef = find_program('localedef', required: false)
if not is_windows and localedef.found() and import('fs').is_dir('/usr/share/i18n/locales')
  locale_folder = configuration_data()
  locale_folder.set_quoted('LOCALE_FOLDER', meson.current_build_dir())
  locale_sources = [
    files('locale_test.c', 'reading.c'),
    configure_file(output: 'locale_folder.h', configuration: locale_folder),
  ]
  foreach locale : ['de_DE', 'ps_AF', 'tr_TR']
    locale_sources += custom_target(
      output: locale,
      command: [localedef, '--no-archive', '-i', locale, '-f', 'UTF-8', '@OUTPUT@'],
    )
  endforeach
  test_programs += {'locale': locale_sources}
elif not is_windows
  warning('localedef or its sources are missing, so nothing is tested under other locales')
endif
