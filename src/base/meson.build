library_sources += files('arena.c', 'map.c', 'maths.c', 'memory.c', 'number.c', 'order.c', 'status.c', 'text.c')
