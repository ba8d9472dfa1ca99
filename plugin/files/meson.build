files_dependencies = [
  plugin_common,
  dependency('gexiv2', version: '>= 0.14', include_type: 'system'),
  dependency('lcms2', include_type: 'system'),
  dependency('threads'),
  dependency('vips', version: '>= 8.14', include_type: 'system'),
]

files_library = static_library('quatlight-files',
  files(
    'band_stream.cc',
    'batch.cc',
    'batch_plan.cc',
    'encode.cc',
    'encoding.cc',
    'enhance_file.cc',
    'folder.cc',
    'formats.cc',
    'load.cc',
    'pairing.cc',
    'photo.cc',
    'profile.cc',
    'stored_rows.cc',
    'tiff_exif.cc',
    'training_job.cc',
    'vips_image.cc',
  ),
  dependencies: files_dependencies)
plugin_files = declare_dependency(link_with: files_library, dependencies: files_dependencies)
