program = executable('quatlight', 'commands.cc', 'main.cc', 'terminal.cc',
  cpp_args: '-DQUATLIGHT_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [plugin_files, dependency('CLI11', include_type: 'system')],
  install: true)
install_man('quatlight.1')
