studio_sources = files(
  'asking.c',
  'breakpoints.c',
  'checks.c',
  'controls.c',
  'cost.c',
  'activity.c',
  'entity.c',
  'frame.c',
  'graph.c',
  'level.c',
  'links.c',
  'mind.c',
  'opened_trace.c',
  'plans.c',
  'project.c',
  'recording.c',
  'records.c',
  'request.c',
  'rewind.c',
  'routes.c',
  'sandbox.c',
  'scene.c',
  'stack.c',
  'step_links.c',
  'studio.c',
  'table.c',
  'timeline.c',
  'type.c',
  'wire.c',
)
subdir('editing')

# A browser carries the requests itself.
socketless_studio_sources = studio_sources + files('http_none.c')
studio_sources += files('guard.c', 'http.c', is_windows ? 'system_win32.c' : 'system_posix.c')

microhttpd = dependency(
  'libmicrohttpd',
  version: '>=0.9.73',
  required: get_option('studio').disable_auto_if(meson.is_subproject()),
  include_type: 'system',
)
has_studio = microhttpd.found()
if not has_studio
  internal_studio_dep = declare_dependency()
  studio_dep = declare_dependency()
  subdir_done()
endif

page_files = custom_target(
  'page_files.c',
  output: 'page_files.c',
  depfile: 'page_files.d',
  command: [find_program('embed.py'), meson.current_source_dir() / 'page', '@OUTPUT@', '@DEPFILE@'],
)

studio_dependencies = [microhttpd, nlopt]
if is_windows
  studio_dependencies += [cc.find_library('bcrypt'), cc.find_library('ws2_32')]
endif

internal_studio = static_library(
  'deem-studio-internal',
  studio_sources,
  page_files,
  include_directories: private_includes,
  dependencies: studio_dependencies,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
internal_studio_dep = declare_dependency(
  compile_args: '-DDEEM_HAS_STUDIO',
  link_with: [internal_studio, questions_library, lint_library],
  dependencies: studio_dependencies,
)

studio_objects = [
  internal_studio.extract_all_objects(recursive: false),
  lint_library.extract_all_objects(recursive: false),
  questions_library.extract_all_objects(recursive: false),
]

# In the order of deem_libraries.
studio_libraries = []
if get_option('default_library') != 'static'
  # A shared deem exports only its public API, so this one has a private copy of the engine's code.
  studio_libraries += shared_library(
    'deem-studio',
    objects: studio_objects,
    link_with: internal_library,
    link_args: hide_archives,
    kwargs: exports['deem-studio'],
    dependencies: [studio_dependencies, library_dependencies],
    version: meson.project_version(),
    soversion: major_version,
    install: true,
  )
endif
if get_option('default_library') != 'shared'
  studio_libraries += static_library(
    'deem-studio',
    objects: studio_objects,
    link_with: deem_libraries[-1],
    include_directories: private_includes,
    dependencies: studio_dependencies,
    install: true,
  )
endif
studio_library = studio_libraries[0]

studio_dep = declare_dependency(link_with: studio_library, dependencies: deem_dep)
meson.override_dependency('deem-studio', studio_dep)
