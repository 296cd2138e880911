# Two WebAssembly modules from one set of objects: deem-runtime, which loads only packed files, and
# deem, which has the parsers and the tools too. ./dev web sets this build up.
fs = import('fs')

# Each function that a header in glue/ marks DEEM_API is exported, and typed in raw.js.
runtime_glue = files('glue/runtime.c')
tools_glue = files('glue/tools.c')

# All else is compiled for size.
levels = {
  '-O2': [
    'src/base',
    'src/base/simd',
    'src/state',
    'src/utility',
    'src/world',
    'src/world/act',
    'src/world/core',
    'src/world/decide',
    'src/world/sense',
  ],
  '-Os': ['src/model', 'src/planner/heuristic', 'src/planner/search', 'src/world/plan'],
  '-Oz': [],
}

layers = []
foreach level, folders : levels
  sources = []
  foreach source : library_sources
    folder = fs.parent(source).split(meson.project_source_root() + '/')[-1]
    if folder in folders or (folders == [] and folder not in levels['-O2'] + levels['-Os'])
      sources += source
    endif
  endforeach
  layers += static_library(
    'deem' + level,
    sources,
    c_args: level,
    include_directories: private_includes,
    dependencies: library_dependencies,
    pic: true,
  )
endforeach

raw = custom_target(
  'raw',
  output: ['raw.js', 'layouts.c', 'deem.exports', 'deem-runtime.exports'],
  command: [find_program('python3'), '-B', files('../generate_web.py'), '@OUTDIR@'],
  build_always_stale: true,
)

glue = {}
foreach name, sources : {'runtime': [runtime_glue, raw[1]], 'tools': tools_glue}
  glue += {
    name: static_library(
      'glue-' + name,
      sources,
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

libraries = ['-L' + meson.get_external_property('libraries'), '-lyaml', '-lcjson', '-lpcre2-8']

runtime_module = custom_target(
  'deem-runtime',
  input: [raw[3], glue['runtime'], layers],
  output: ['deem-runtime.js', 'deem-runtime.wasm'],
  command: [
    link,
    '-sEXPORTED_RUNTIME_METHODS=addFunction',
    '-sFILESYSTEM=0',
    ['-sEXPORTED_FUNCTIONS=@@INPUT0@', '-o', '@OUTPUT0@', glue['runtime'], layers, libraries],
  ],
)

archives = [glue['runtime'], glue['tools'], layers, lint_library, questions_library, internal_navigation]
full_module = custom_target(
  'deem',
  input: [raw[2], archives],
  output: ['deem.js', 'deem.wasm'],
  command: [
    link,
    '-sEXPORTED_RUNTIME_METHODS=addFunction,FS',
    ['-sEXPORTED_FUNCTIONS=@@INPUT0@', '-o', '@OUTPUT0@', archives, libraries],
    ['-lRecast', '-lc++-noexcept', '-lc++abi-debug-noexcept'],
  ],
)
alias_target('modules', runtime_module, full_module)
