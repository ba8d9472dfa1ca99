grey_to_colour = declare_dependency(dependencies: core,
  link_with: static_library('grey-to-colour', 'grey_to_colour.cc', dependencies: core))
test('grey to colour',
  executable('grey_to_colour_test', 'grey_to_colour_test.cc',
    dependencies: [grey_to_colour, gtest]),
  suite: 'core')
