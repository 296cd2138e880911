test_support_sources = files('support/main.c')

# Each folder adds an entry: the name of its test program, and its files.
test_programs = {}

test_support_sources += files(
  'support/ledger.c',
  'support/scratch_folder.c',
  is_windows ? 'support/scratch_folder_win32.c' : 'support/scratch_folder_posix.c',
)

test_support_sources += files('support/author.c', 'support/project.c', 'support/shelf.c')

subdir('base')
subdir('document')
subdir('loader')
subdir('lint')
subdir('world')
subdir('host')
subdir('model')
subdir('planner')
subdir('utility')

test_dep = declare_dependency(
  compile_args: [
    '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    # MinGW holds Check's messages to the printf from before C99, and without fork Check does not
    # declare that a failure never returns.
    is_windows ? cc.get_supported_arguments('-Wno-format', '-Wno-return-type') : [],
  ],
  include_directories: include_directories('.'),
  dependencies: [internal_dep, check],
)
# The tests' own code takes longer to optimise than to run.
quick_to_build = ['optimization=0']
test_support = static_library(
  'test-support',
  test_support_sources,
  dependencies: [test_dep, internal_navigation_dep],
)

foreach name, sources : test_programs
  program = executable(
    'test-' + name,
    sources,
    link_with: test_support,
    dependencies: test_dep,
    override_options: quick_to_build,
  )
  test(name, program, timeout: 600, env: {'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'})
endforeach

if has_navigation
  subdir('navigation')
endif

# The rest run POSIX shells and this machine's own programs. tests/cross stands in for them.
if is_windows or meson.is_cross_build()
  subdir_done()
endif

subdir('bindings')

if has_tools
  subdir('cli')
  if has_cpp
    subdir('cpp')
  endif
  subdir('lsp')
  subdir('questions')
  subdir('examples')
  subdir('fuzz')
  if has_studio
    subdir('studio')
  endif
endif

subdir('bench')
subdir('web')
