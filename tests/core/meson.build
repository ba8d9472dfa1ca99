test('camera', executable('camera_test', 'training/camera_test.cc', dependencies: [core, gtest]),
  suite: 'core')

twin_network = static_library('twin-network', 'support/twin_network.cc', dependencies: core)
foreach name, sources : {
  'kernels': ['kernels/convolve_test.cc', 'kernels/pixel_kernels_test.cc'],
  'executors': ['network/executors_test.cc', 'inference/enhancer_test.cc'],
  'backpropagation': ['training/loss_test.cc', 'training/training_run_test.cc'],
}
  test(name, executable(name + '_test', sources, link_with: twin_network,
    dependencies: [core, gtest, highway]), suite: 'core', timeout: 600)
endforeach
test('algebra',
  executable('algebra_test', 'algebra/quaternion_test.cc',
    dependencies: [core, gtest, cpp.find_library('rapidcheck')]),
  env: {'RC_PARAMS': 'seed=1'},
  suite: 'core')
test('model',
  executable('model_test',
    'colour/hsv_test.cc',
    'metrics/metrics_test.cc',
    'model/fixture_test.cc',
    'model/model_file_test.cc',
    'network/weight_test.cc',
    cpp_args: '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'tests/fixtures'),
    dependencies: [core, gtest]),
  suite: 'core')
test('retraining',
  executable('retraining_test',
    'training/example_test.cc',
    'training/kalman_test.cc',
    'training/retrain_test.cc',
    dependencies: [core, gtest]),
  suite: 'core')
test('photo',
  executable('photo_model_test', 'inference/photo_model_test.cc', dependencies: [core, gtest]),
  suite: 'weights', timeout: 300)
