project(
  'deem',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>=0.61.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release', 'default_library=both'],
)

cc = meson.get_compiler('c')
is_windows = host_machine.system() == 'windows'
major_version = meson.project_version().split('.')[0]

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

if cc.get_argument_syntax() == 'msvc'
  add_project_arguments(
    cc.get_supported_arguments('/fp:precise', '/clang:-ffp-contract=off', '/utf-8'),
    '-D_CRT_SECURE_NO_WARNINGS',
    language: 'c',
  )
elif is_windows and cc.get_id() == 'gcc' and host_machine.cpu_family() == 'x86_64'
  # Here gcc spills AVX registers with aligned moves, to a stack that it does not align for them.
  add_project_arguments('-Wa,-muse-unaligned-vector-move', language: 'c')
endif

subdir('src')
subdir('src/navigation')
subdir('src/studio')

if host_machine.system() == 'emscripten'
  subdir('src/lsp')
  subdir('src/bindings/web')
  subdir_done()
endif

has_tools = get_option('tools').disable_auto_if(meson.is_subproject()).allowed()
if has_tools
  subdir('src/cli')
  subdir('src/lsp')

  command_exports = {}
  if is_windows
    list = exports['deem']['vs_module_defs']
    flag = cc.get_argument_syntax() == 'msvc' ? '/DEF:' : ''
    command_exports = {'link_args': flag + list.full_path(), 'link_depends': list}
  endif

  # Declared here so that it is build/deem. It exports the whole API, for plugins to call.
  deem_command = executable(
    'deem',
    command_sources,
    server_sources,
    link_whole: internal_library,
    link_with: [questions_library, lint_library],
    include_directories: private_includes,
    dependencies: [
      library_dependencies,
      command_dependencies,
      internal_navigation_dep,
      internal_studio_dep,
    ],
    export_dynamic: true,
    kwargs: command_exports,
    install: true,
  )

  subdir('examples')
  alias_target('basics', deem_command, deem_libraries, examples)
endif

subdir('src/package')

check = dependency('check', required: get_option('tests').disable_auto_if(meson.is_subproject()))
if check.found()
  subdir('tests')
endif
