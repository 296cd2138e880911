project(
  'deem',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')

# One seed gives one world on every machine, so no compiler may fuse or reorder float operations.
add_project_arguments(
  cc.get_supported_arguments(
    '-ffp-contract=off',
    '-fno-math-errno',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wvla',
    '-Wformat=2',
    '-Wno-missing-field-initializers',
  ),
  '-DDEEM_VERSION_TEXT="@0@"'.format(meson.project_version()),
  language: 'c',
)

subdir('src')

has_tools = get_option('tools').disable_auto_if(meson.is_subproject()).allowed()
if has_tools
  subdir('src/cli')
  subdir('src/lsp')

  # Declared here so that it is build/deem. It exports the whole API, for plugins to call.
  deem_command = executable(
    'deem',
    command_sources,
    server_sources,
    link_whole: internal_library,
    include_directories: private_includes,
    dependencies: [library_dependencies, command_dependencies],
    export_dynamic: true,
    install: true,
  )

  subdir('examples')
endif

check = dependency('check', required: get_option('tests').disable_auto_if(meson.is_subproject()))
if check.found()
  subdir('tests')
endif
