library_sources += files(
  'arena.c',
  'attempt.c',
  'files.c',
  host_machine.system() == 'windows' ? 'files_win32.c' : 'files_posix.c',
  'map.c',
  'maths.c',
  'memory.c',
  'number.c',
  'order.c',
  'status.c',
  'text.c',
)
