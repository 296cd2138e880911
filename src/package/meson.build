# What is installed beside the libraries and the command.
fs = import('fs')
data_folder = get_option('datadir')

install_subdir(
  '../include/deem',
  exclude_files: (has_studio ? [] : ['studio.h']) + (has_navigation ? [] : ['navigation.h']),
  install_dir: get_option('includedir'),
)
install_data('../../schema/deem.schema.json', install_dir: data_folder / 'deem')
install_data('../../LICENSE', install_dir: data_folder / 'doc/deem')

pkgconfig = import('pkgconfig')
pkgconfig.generate(
  deem_library,
  description: 'Game AI from definition files: utility scoring and goal-oriented planning',
  libraries_private: library_dependencies,
)
if has_studio
  pkgconfig.generate(
    studio_library,
    description: 'A page in the browser that shows and tunes the agents of a game that uses deem',
    requires: 'deem = ' + meson.project_version(),
    libraries_private: studio_dependencies,
  )
endif

# A game in C links Recast's runtime only if it is told to.
cpp_runtime = ''
if has_navigation
  if cc.get_argument_syntax() != 'msvc'
    cpp_runtime = cpp.get_define('_LIBCPP_VERSION', prefix: '#include <new>') == '' ? 'stdc++' : 'c++'
  endif
  pkgconfig.generate(
    navigation_library,
    description: 'Walls, sight and ways for the agents of a game that uses deem',
    requires: 'deem = ' + meson.project_version(),
    libraries_private: [navigation_dependencies, cpp_runtime == '' ? [] : '-l' + cpp_runtime],
  )
endif

# The CMake package finds its files from its own folder, so that the prefix may be moved.
cmake_folder = get_option('libdir') / 'cmake/deem'
way_to_prefix = []
foreach _ : cmake_folder.split('/')
  way_to_prefix += '..'
endforeach
cmake_facts = {
  'prefix': fs.is_absolute(cmake_folder) ? get_option('prefix') : '/'.join(way_to_prefix),
  'bindir': get_option('bindir'),
  'libdir': get_option('libdir'),
  'includedir': get_option('includedir'),
  'kinds': get_option('default_library'),
  'library_file': fs.name(deem_library.full_path()),
  'has_nlopt': nlopt.found() ? 'TRUE' : 'FALSE',
  'studio_file': has_studio ? fs.name(studio_library.full_path()) : '',
  'navigation_file': has_navigation ? fs.name(navigation_library.full_path()) : '',
  'cpp_runtime': cpp_runtime,
  'import_file': cc.get_argument_syntax() == 'msvc' ? '${name}.lib' : 'lib${name}.dll.a',
  'version': meson.project_version(),
  'major_version': major_version,
  'pointer_size': cc.sizeof('void *'),
}
foreach name : ['deem-config.cmake', 'deem-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: cmake_facts,
    install_dir: cmake_folder,
  )
endforeach

if not has_tools or is_windows
  subdir_done()
elif not meson.can_run_host_binaries()
  warning('the man page and the completions are left out: deem prints them, and cannot run here')
  subdir_done()
endif

printed_files = {
  'deem.1': [['manual'], get_option('mandir') / 'man1'],
  'deem': [['completions', 'bash'], data_folder / 'bash-completion/completions'],
  '_deem': [['completions', 'zsh'], data_folder / 'zsh/site-functions'],
  'deem.fish': [['completions', 'fish'], data_folder / 'fish/vendor_completions.d'],
}
foreach name, recipe : printed_files
  custom_target(
    'print-' + name,
    output: name,
    command: [deem_command, recipe[0]],
    capture: true,
    install: true,
    install_dir: recipe[1],
  )
endforeach
