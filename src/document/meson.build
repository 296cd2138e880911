library_sources += files('rules.c')
