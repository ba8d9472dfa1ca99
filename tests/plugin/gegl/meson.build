fs = import('fs')
# The build's module comes first, so that an installed one is not tested in its place.
gegl_path = fs.parent(operation_module.full_path()) + ':' + gegl.get_variable('pluginsdir')

test('operation',
  executable('operation_test', 'pixels_test.cc', 'state_test.cc',
    dependencies: [plugin_common, gegl, gtest]),
  depends: operation_module,
  env: {
    'GEGL_PATH': gegl_path,
    'GEGL_SWAP': 'RAM',
    'G_DEBUG': 'resident-modules',  # the libraries behind GEGL's loaders leak if unloaded
    'LSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / 'leaks.txt',
  },
  suite: 'gegl',
  timeout: 300)
