foreach name : ['ordinary_files', 'colour', 'bad_input', 'batch', 'training', 'documentation']
  # The distribution's Python has the distribution's NumPy and Pillow.
  test('cli ' + name, find_program('/usr/bin/python3'), args: ['-B', files(name + '_test.py')],
    env: {'QUATLIGHT': program.full_path(), 'PYTHONPATH': meson.current_source_dir() / '..'},
    depends: program, suite: 'cli', timeout: 300)
endforeach
