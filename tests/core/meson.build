test('camera', executable('camera_test', 'training/camera_test.cc', dependencies: [core, gtest]),
  suite: 'core')

twin_network = static_library('twin-network', 'support/twin_network.cc', dependencies: core)
foreach name, sources : {
  'kernels': ['kernels/convolve_test.cc', 'kernels/pixel_kernels_test.cc'],
  'executors': ['network/executors_test.cc'],
  'backpropagation': ['training/loss_test.cc', 'training/training_run_test.cc'],
}
  test(name, executable(name + '_test', sources, link_with: twin_network,
    dependencies: [core, gtest, highway]), suite: 'core', timeout: 600)
endforeach
