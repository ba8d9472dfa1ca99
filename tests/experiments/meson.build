grey_to_colour = declare_dependency(dependencies: core,
  link_with: static_library('grey-to-colour', 'grey_to_colour.cc', dependencies: core))
test('grey to colour',
  executable('grey_to_colour_test', 'grey_to_colour_test.cc',
    dependencies: [grey_to_colour, gtest]),
  suite: 'core')

if get_option('hosts')
  sheet = declare_dependency(dependencies: plugin_files,
    link_with: static_library('sheet', 'sheet.cc',
      dependencies: [core, dependency('vips-cpp', include_type: 'system')]))
  executable('qcae-experiment', 'qcae_experiment.cc', dependencies: [grey_to_colour, sheet])
  executable('qffnn-experiment', 'qffnn_experiment.cc', dependencies: [cifar, sheet])
endif
