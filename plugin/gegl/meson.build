gegl = dependency('gegl-0.4', include_type: 'system')

buffer_library = static_library('quatlight-buffer', 'buffer_source.cc',
  dependencies: [plugin_common, gegl],
  gnu_symbol_visibility: 'hidden',
  pic: true)
gegl_buffers = declare_dependency(link_with: buffer_library, dependencies: [plugin_common, gegl])

# The module shares a process with GIMP and other modules, so it exports nothing of the C++
# library's either. It stays loaded, because its types and each thread's scratch memory outlive
# GEGL's habit of closing a module between uses.
operation_link_args = cpp.get_supported_link_arguments(
  '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map', '-Wl,-z,nodelete')

operation_module = shared_module('quatlight-enhance',
  files('chosen_model.cc', 'filter.cc', 'module.cc', 'operation.cc', 'properties.cc',
    'read_ahead.cc'),
  name_prefix: '',
  dependencies: gegl_buffers,
  gnu_symbol_visibility: 'hidden',
  link_args: operation_link_args,
  link_depends: 'exports.map',
  install: true,
  install_tag: 'gegl',
  install_dir: gegl.get_variable('pluginsdir', pkgconfig_define: ['prefix', get_option('prefix')]))
