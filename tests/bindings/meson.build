# The binding itself is tested by `./dev csharp`.
test(
  'headers',
  find_program('python3', required: false, disabler: true),
  args: ['-B', '-m', 'unittest', 'test_headers'],
  workdir: meson.current_source_dir(),
  env: {'PYTHONPATH': meson.project_source_root() / 'src/bindings'},
)
