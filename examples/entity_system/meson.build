# Its job system is written on POSIX threads.
if cc.has_header('pthread.h')
  examples += executable(
    'entity-system',
    'components.c',
    'jobs.c',
    'main.c',
    dependencies: [deem_dep, maths, dependency('threads')],
  )
endif
