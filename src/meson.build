public_includes = include_directories('include')
private_includes = include_directories('.', 'include')

library_dependencies = [
  dependency('yaml-0.1'),
  dependency('libcjson'),
  dependency('libpcre2-8'),
  dependency('threads'),
  cc.find_library('m', required: false),
]

# Each layer adds its files to this list.
library_sources = []

subdir('base')

subdir('document')

subdir('model')

subdir('loader')

subdir('utility')

subdir('planner')

subdir('world')

subdir('host')

subdir('lint')

# The tools and tests reach below the public API, so they link this archive.
internal_library = static_library(
  'deem-internal',
  library_sources,
  c_args: '-DDEEM_BUILDING',
  include_directories: private_includes,
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
internal_dep = declare_dependency(
  link_with: internal_library,
  include_directories: private_includes,
  dependencies: library_dependencies,
)

deem_library = library(
  'deem',
  objects: internal_library.extract_all_objects(recursive: true),
  dependencies: library_dependencies,
  version: meson.project_version(),
  soversion: 0,
  install: true,
)
deem_dep = declare_dependency(link_with: deem_library, include_directories: public_includes)
meson.override_dependency('deem', deem_dep)
