library_sources += files('arena.c', 'map.c', 'memory.c', 'number.c', 'status.c', 'text.c')
