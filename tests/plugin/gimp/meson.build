python = find_program('/usr/bin/python3', 'python3')

foreach host, plug_in : plug_ins
  console = host == 'gimp2' ? ['gimp-console-2.10'] : ['gimp-console-3', 'gimp-console-3.0']
  environment = {
    'GEGL_PATH': gegl_path,
    'PYTHONDONTWRITEBYTECODE': '1',
    'PYTHONPATH': meson.current_source_dir() / '..',
    'QUATLIGHT_CONSOLE': find_program(console).full_path(),
    'QUATLIGHT_HOME': meson.current_build_dir() / host + '-home',
    'QUATLIGHT_HOST': host,
    'QUATLIGHT_PLUG_IN': plug_in.full_path(),
    'QUATLIGHT_PROGRAM': program.full_path(),
  }
  # One test for all the files, since they share a GIMP profile.
  test(host, python,
    args: ['-m', 'unittest', 'discover', '--pattern', '*_test.py', '--verbose'],
    workdir: meson.current_source_dir(),
    env: environment,
    depends: [plug_in, operation_module, program],
    suite: 'gimp',
    timeout: 900)
endforeach
