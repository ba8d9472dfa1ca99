test('common',
  executable('common_test', 'atomic_file_test.cc', 'colour_test.cc', 'model_store_test.cc',
    'threads_test.cc', dependencies: [plugin_common, gtest]),
  suite: 'files')
