project('quatlight', 'cpp',
  version: '0.1.0',
  meson_version: '>= 1.0',
  # A distribution's GIMP and GEGL do not look under /usr/local.
  # Without b_ndebug, newer versions of meson check every index in a release build.
  default_options: ['cpp_std=c++20', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=2',
    'prefix=/usr'])

cpp = meson.get_compiler('cpp')
# Neither flag changes a result; both let plain loops over pixels vectorise.
add_project_arguments(cpp.get_supported_arguments('-fno-math-errno', '-fno-trapping-math'),
  language: 'cpp')
root_include = include_directories('.')

subdir('core')
if get_option('hosts')
  subdir('plugin')
  subdir('po')
endif
if get_option('tests')
  if get_option('hosts')
    subdir('pretrained/recipe')
  endif
  subdir('tests')
endif
