cpp_warnings = ['-Wall', '-Wextra', '-Wpedantic', '-Wconversion', '-Wshadow']
cpp_programs = {
  'cpp': ['wrapper_test.cpp', '-fno-exceptions', '-fno-rtti'],
  'cpp-exceptions': ['exceptions_test.cpp', '-fexceptions', '-frtti'],
}

foreach name, recipe : cpp_programs
  program = executable(
    'test-' + name,
    recipe[0],
    cpp_args: [cpp_warnings, recipe[1], recipe[2], has_studio ? '-DHAS_STUDIO' : []],
    link_with: test_support,
    dependencies: [test_dep, internal_studio_dep],
    override_options: quick_to_build + ['cpp_std=c++17'],
  )
  test(name, program, timeout: 600, env: {'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'})
endforeach

# It runs nothing, so sanitizers would add nothing.
if get_option('b_sanitize') == 'none'
  test(
    'cpp-compiling',
    find_program('python3', required: false, disabler: true),
    args: ['-B', '-m', 'unittest', 'test_compiling'],
    workdir: meson.current_source_dir(),
    timeout: 600,
  )
endif
