library_sources += files(
  'decide.c',
  'group.c',
  'kernels_avx2.c',
  'kernels_avx512.c',
  'kernels_baseline.c',
  'kernels_scalar.c',
  'lanes.c',
  'options.c',
  'processor.c',
  'select.c',
)
