fs = import('fs')
module_folder = fs.parent(operation_module.full_path())

# Only these of GEGL's own modules are loaded: the libraries behind the others leak on loading.
stock_modules = []
foreach name : ['gegl-core.so', 'gegl-common.so']
  stock_modules += fs.copyfile(gegl.get_variable('pluginsdir') / name)
endforeach

test('operation',
  executable('operation_test', 'pixels_test.cc', 'state_test.cc',
    dependencies: [plugin_common, gegl, gtest]),
  depends: [operation_module, stock_modules],
  env: {
    'GEGL_PATH': module_folder + ':' + meson.current_build_dir(),
    'GEGL_SWAP': 'RAM',
    'LSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / 'leaks.txt',
  },
  suite: 'gegl',
  timeout: 300)
