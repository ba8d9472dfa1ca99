test('camera', executable('camera_test', 'training/camera_test.cc', dependencies: [core, gtest]),
  suite: 'core')
