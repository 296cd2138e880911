examples = [
  executable('shooter', 'shooter.c', dependencies: deem_dep),
  shared_module('fog', 'fog.c', name_prefix: '', dependencies: deem_dep),
]
