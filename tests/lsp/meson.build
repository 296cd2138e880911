# These tests judge the command by other people's client, validator and editor.
modules = 'import jsonschema, pylsp_jsonrpc, yaml'
test_python = disabler()
foreach name : ['python3', '/usr/bin/python3']
  candidate = find_program(name, required: false)
  if candidate.found() and run_command(candidate, '-c', modules, check: false).returncode() == 0
    test_python = candidate
  endif
endforeach
if is_disabler(test_python)
  warning('the editor and schema tests need a Python that can ' + modules)
endif

foreach name : [
  'completion',
  'findings',
  'large',
  'levels',
  'names',
  'neovim',
  'nesting',
  'outline',
  'protocol',
  'schema',
  'sheets',
  'society',
  'tables',
]
  test(
    'lsp-' + name,
    test_python,
    args: ['-B', '-m', 'unittest', 'test_' + name],
    workdir: meson.current_source_dir(),
    depends: [deem_command, examples],
    timeout: 600,
    env: {'DEEM': deem_command.full_path(), 'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'},
  )
endforeach
