# A plugin calls the command's own copy of the library.
plugin_dep = declare_dependency(include_directories: public_includes, link_with: deem_command)

examples = [
  executable('shooter', 'shooter.c', dependencies: deem_dep),
  executable('porter', 'porter.c', dependencies: deem_dep),
  executable('frame_budget', 'frame_budget.c', dependencies: deem_dep),
  # It includes deem.h as a game with the bundle does.
  executable(
    'walker',
    'walker.c',
    include_directories: include_directories('../src/include/deem'),
    dependencies: deem_dep,
  ),
  shared_module('fog', 'fog.c', name_prefix: '', dependencies: plugin_dep),
]

has_cpp = add_languages('cpp', native: false, required: false)
if has_cpp
  examples += executable(
    'shooter_cpp',
    'shooter.cpp',
    dependencies: deem_dep,
    override_options: ['cpp_std=c++17'],
  )
endif

maths = cc.find_library('m', required: false)

subdir('entity_system')
subdir('play')
