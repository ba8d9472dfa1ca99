# The shared sources are compiled once for each GIMP that is installed, against its own toolkit.
plug_in_sources = files(
  'buffer_photo.cc',
  'dialogs/batch_dialog.cc',
  'dialogs/comparison.cc',
  'dialogs/error_plot.cc',
  'dialogs/filter_dialog.cc',
  'dialogs/form.cc',
  'dialogs/job_panel.cc',
  'dialogs/training_dialog.cc',
  'dialogs/widgets.cc',
  'dialogs/zoom_preview.cc',
  'parameters.cc',
  'procedures.cc',
)

plug_ins = {}
foreach host, api : {'gimp2': '2.0', 'gimp3': '3.0'}
  libgimp = dependency('gimp-' + api, version: '>= 2.10.14', include_type: 'system',
    required: false)
  if libgimp.found()
    plug_in_dependencies = [plugin_files, gegl_buffers, libgimp,
      dependency('gimpui-' + api, include_type: 'system'), dependency('threads')]
    plug_in_folder = libgimp.get_variable('gimplibdir',
      pkgconfig_define: ['prefix', get_option('prefix')]) / 'plug-ins' / 'quatlight'
    subdir(host)
    plug_ins += {host: plug_in}
  endif
endforeach
summary('GIMP plug-in for', plug_ins.keys())
