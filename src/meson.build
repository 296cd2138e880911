public_includes = include_directories('include')
private_includes = include_directories('.', 'include')

library_dependencies = [
  dependency('yaml-0.1'),
  dependency('libcjson', version: '>=1.7.13'),
  dependency('libpcre2-8'),
  host_machine.system() == 'emscripten' ? [] : dependency('threads'),
  cc.find_library('m', required: false),
]

# Each layer adds its files to this list.
library_sources = []

subdir('base')

subdir('document')

subdir('model')

subdir('state')

subdir('loader')

subdir('utility')

subdir('planner')

subdir('world')

subdir('host')

subdir('lint')

subdir('questions')

# The tools and tests reach below the public API, so they link this archive.
internal_library = static_library(
  'deem-internal',
  library_sources,
  include_directories: private_includes,
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
internal_dep = declare_dependency(
  link_with: [questions_library, lint_library, internal_library],
  include_directories: private_includes,
  dependencies: library_dependencies,
)

# Had the objects their exports marked, whatever linked them on Windows would export the API too.
# So each DLL is given a list.
exports = {}
foreach name : ['deem', 'deem-navigation', 'deem-studio']
  exports += {name: {}}
  if is_windows
    list = custom_target(
      name + '.def',
      output: name + '.def',
      depfile: name + '.def.d',
      command: [find_program('package/exports.py'), name, '@OUTPUT@', '@DEPFILE@'],
    )
    exports += {name: {'vs_module_defs': list}}
  endif
endforeach

# A dependency that is linked statically stays private.
hide_archives = cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL')

# The first is the one that programs link unless they ask for the other. They compile nothing, but
# deem-uninstalled.pc takes its flags from their include directories.
deem_libraries = []
if get_option('default_library') != 'static'
  deem_libraries += shared_library(
    'deem',
    objects: internal_library.extract_all_objects(recursive: true),
    include_directories: public_includes,
    dependencies: library_dependencies,
    link_args: hide_archives,
    kwargs: exports['deem'],
    version: meson.project_version(),
    soversion: major_version,
    install: true,
  )
endif
if get_option('default_library') != 'shared'
  deem_libraries += static_library(
    'deem',
    objects: internal_library.extract_all_objects(recursive: true),
    include_directories: public_includes,
    dependencies: library_dependencies,
    install: true,
  )
endif
deem_library = deem_libraries[0]

deem_dep = declare_dependency(link_with: deem_library, include_directories: public_includes)
meson.override_dependency('deem', deem_dep)
