# Three WebAssembly modules from one set of objects: deem-runtime, which loads only packed files;
# deem, which has the parsers and the tools too; and deem-studio, which adds the studio and the
# language server. ./dev web sets this build up.
fs = import('fs')

# Each function that a header in glue/ marks DEEM_API is exported, and typed in raw.js.
runtime_glue = files('glue/runtime.c')
tools_glue = files('glue/tools.c')

# What a tick spends its time in. All else is compiled for size.
hot_paths = [
  'src/planner/search/forward.c',
  'src/state/domain.c',
  'src/state/evaluate.c',
  'src/state/neighbours.c',
  'src/state/quadtree.c',
  'src/state/variable_storage.c',
  'src/utility/',
  'src/world/act/acting.c',
  'src/world/act/cruising.c',
  'src/world/core/timers.c',
  'src/world/decide/',
  'src/world/sense/sensing.c',
  'src/world/sense/sensor_query.c',
]

# The runtime has these three again, without their libraries.
parser_paths = ['src/document/json/json.c', 'src/document/yaml/yaml.c', 'src/model/pattern.c']

groups = {'hot': [], 'parsers': [], 'cold': []}
foreach source : library_sources
  path = fs.parent(source) / fs.name(source)
  group = 'cold'
  foreach name, paths : {'hot': hot_paths, 'parsers': parser_paths}
    foreach part : paths
      if path.contains(part)
        group = name
      endif
    endforeach
  endforeach
  groups += {group: groups[group] + [source]}
endforeach

raw = custom_target(
  'raw',
  output: ['raw.js', 'layouts.c', 'deem.exports', 'deem-runtime.exports', 'deem-studio.exports'],
  command: [find_program('python3'), '-B', files('../generate_web.py'), '@OUTDIR@'],
  build_always_stale: true,
)

parts = {}
foreach name, part : {
  'hot': [groups['hot'], '-O2'],
  'cold': [groups['cold'], []],
  'parsers': [groups['parsers'], []],
  'no-parsers': [groups['parsers'], ['-DDEEM_NO_JSON', '-DDEEM_NO_YAML', '-DDEEM_NO_PATTERNS']],
  'runtime-glue': [[runtime_glue, raw[1]], []],
  'tools-glue': [tools_glue, []],
  'studio': [[files('glue/workbench.c'), socketless_studio_sources, server_sources], []],
}
  parts += {
    name: static_library(
      name,
      part[0],
      c_args: part[1],
      include_directories: private_includes,
      dependencies: library_dependencies,
    ),
  }
endforeach

link = [
  find_program('emcc'),
  # Above this it runs Binaryen, of which conda-forge has no release that fits.
  '-O1',
  '--no-entry',
  '-Wl,--strip-all,--compress-relocations,--stack-first',
  # The only C library that comes built. It differs from the other by its assertions.
  ['-nolibc', '-lc-debug', '-lnoexit', '-ldlmalloc'],
  '-sAUTO_NATIVE_LIBRARIES=0',
  '-sDEFAULT_TO_CXX=0',
  '-sSUPPORT_LONGJMP=wasm',
  '-sSTACK_SIZE=1MB',
  '-sALLOW_MEMORY_GROWTH',
  '-sALLOW_TABLE_GROWTH',
  '-sDYNAMIC_EXECUTION=0',
  '-sEXPORT_ES6',
  # The package reads the module itself, so this code serves Node too.
  '-sENVIRONMENT=web,worker',
  '-sINCOMING_MODULE_JS_API=instantiateWasm',
]

archives = [parts['runtime-glue'], parts['hot'], parts['cold'], parts['no-parsers']]
runtime_module = custom_target(
  'deem-runtime',
  input: [raw[3], archives],
  output: ['deem-runtime.js', 'deem-runtime.wasm'],
  command: [
    link,
    '-sEXPORTED_RUNTIME_METHODS=addFunction,stackSave,stackRestore',
    '-sFILESYSTEM=0',
    ['-sEXPORTED_FUNCTIONS=@@INPUT0@', '-o', '@OUTPUT0@', archives],
  ],
)

archives = [parts['runtime-glue'], parts['hot'], parts['cold'], parts['parsers']]
archives += [parts['tools-glue'], lint_library, questions_library, internal_navigation]
modules = [runtime_module]
foreach name, module : {'deem': [raw[2], archives], 'deem-studio': [raw[4], [parts['studio'], archives]]}
  modules += custom_target(
    name,
    input: module,
    output: [name + '.js', name + '.wasm'],
    command: [
      link,
      '-sEXPORTED_RUNTIME_METHODS=addFunction,stackSave,stackRestore,FS',
      ['-sEXPORTED_FUNCTIONS=@@INPUT0@', '-o', '@OUTPUT0@', module[1]],
      ['-L' + meson.get_external_property('libraries'), '-lyaml', '-lcjson', '-lpcre2-8', '-lRecast'],
      ['-lc++-noexcept', '-lc++abi-debug-noexcept'],
    ],
  )
endforeach
alias_target('modules', modules)
