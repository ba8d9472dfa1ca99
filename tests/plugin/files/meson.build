test('files',
  executable('files_test', 'batch_test.cc', 'training_job_test.cc',
    dependencies: [plugin_files, gtest]),
  suite: 'files', timeout: 120)
