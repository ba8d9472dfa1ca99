plug_in = executable('quatlight', plug_in_sources, 'host.cc', 'main.cc',
  dependencies: plug_in_dependencies,
  install: true,
  install_tag: host,
  install_dir: plug_in_folder)
