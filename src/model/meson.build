library_sources += files('code.c', 'curve.c', 'finish.c', 'model.c', 'pattern.c', 'registry.c')
