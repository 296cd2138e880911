# A plugin calls the command's own copy of the library.
plugin_dep = declare_dependency(include_directories: public_includes, link_with: deem_command)

examples = [
  executable('shooter', 'shooter.c', dependencies: deem_dep),
  executable('porter', 'porter.c', dependencies: deem_dep),
  executable('frame_budget', 'frame_budget.c', dependencies: deem_dep),
  shared_module('fog', 'fog.c', name_prefix: '', dependencies: plugin_dep),
]

maths = cc.find_library('m', required: false)

subdir('entity_system')
subdir('play')
