# One project keeps this quick. docs/questions.md has the figures for many.
test(
  'questions',
  find_program('python3'),
  args: ['-B', files('targets.py'), deem_command, '1', 'why', 'sweep', 'diff', 'goals-why', 'goals-diff', nlopt.found() ? ['tune'] : []],
  timeout: 600,
  env: {'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'},
)
