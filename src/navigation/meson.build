has_navigation = false
internal_navigation_dep = declare_dependency()
navigation_dep = declare_dependency()

navigation_option = get_option('navigation').disable_auto_if(meson.is_subproject())
if not add_languages('cpp', native: false, required: navigation_option)
  subdir_done()
endif
cpp = meson.get_compiler('cpp')

recast = dependency('recastnavigation', required: false, include_type: 'system')
if not recast.found()
  # Before 1.6 it has no pkg-config file, and its headers name each other without their folder.
  system_root = meson.get_external_property('sys_root', '')
  recast_folder = '-isystem' + system_root + '/usr/include/recastnavigation'
  recast_library = cpp.find_library(
    'Recast',
    has_headers: 'Recast.h',
    header_args: recast_folder,
    required: navigation_option,
  )
  if not recast_library.found()
    subdir_done()
  endif
  recast = declare_dependency(compile_args: recast_folder, dependencies: recast_library)
endif
has_navigation = true

navigation_sources = files(
  'build.c',
  'carve.c',
  'graph.c',
  'grid.c',
  'ground.c',
  'imprint.c',
  'landmarks.c',
  'open_ground.c',
  'patches.c',
  'placing.c',
  'rooms.c',
  'search.c',
  'steer.c',
  'stitch.c',
  'table.c',
  'view.c',
  'voxels.cpp',
  'walls.c',
  'way.c',
)
navigation_cpp_args = cpp.get_supported_arguments('-ffp-contract=off')
navigation_dependencies = [recast, cc.find_library('m', required: false)]

internal_navigation = static_library(
  'deem-navigation-internal',
  navigation_sources,
  cpp_args: navigation_cpp_args,
  include_directories: private_includes,
  dependencies: navigation_dependencies,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
internal_navigation_dep = declare_dependency(
  compile_args: '-DDEEM_HAS_NAVIGATION',
  link_with: internal_navigation,
  dependencies: navigation_dependencies,
)
navigation_objects = internal_navigation.extract_all_objects(recursive: false)

# In the order of deem_libraries.
navigation_libraries = []
if get_option('default_library') != 'static'
  # A shared deem exports only its public API, so this one has a private copy of the arenas.
  navigation_libraries += shared_library(
    'deem-navigation',
    objects: navigation_objects,
    link_with: internal_library,
    link_args: hide_archives,
    kwargs: exports['deem-navigation'],
    link_language: 'cpp',
    dependencies: navigation_dependencies,
    version: meson.project_version(),
    soversion: major_version,
    install: true,
  )
endif
if get_option('default_library') != 'shared'
  navigation_libraries += static_library(
    'deem-navigation',
    objects: navigation_objects,
    link_with: deem_libraries[-1],
    include_directories: private_includes,
    dependencies: navigation_dependencies,
    install: true,
  )
endif
navigation_library = navigation_libraries[0]

navigation_dep = declare_dependency(link_with: navigation_library, dependencies: deem_dep)
meson.override_dependency('deem-navigation', navigation_dep)
