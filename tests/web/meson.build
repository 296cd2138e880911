# ./dev web runs all that is here.
executable('bench-native', 'bench/native.c', dependencies: internal_dep, build_by_default: false)
