glib = dependency('glib-2.0', include_type: 'system')
# babl 0.1.100 renamed its pkg-config file.
babl = dependency('babl-0.1', 'babl', include_type: 'system')
text_domain = declare_dependency(compile_args: '-DGETTEXT_PACKAGE="quatlight"')

common_library = static_library('quatlight-common',
  files(
    'atomic_file.cc',
    'colour.cc',
    'i18n.cc',
    'message.cc',
    'model_store.cc',
    'option_table.cc',
    'threads.cc',
  ),
  cpp_args: '-DQUATLIGHT_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  dependencies: [core, glib, babl, text_domain],
  gnu_symbol_visibility: 'hidden',
  pic: true)
plugin_common = declare_dependency(link_with: common_library,
  dependencies: [core, glib, babl, text_domain])
