cifar = declare_dependency(dependencies: plugin_files,
  link_with: static_library('cifar', 'cifar.cc', dependencies: plugin_files))
executable('train-paper', 'train_paper.cc', dependencies: cifar)

executable('train-photo', 'train_photo.cc', 'lessons.cc', 'panorama.cc', 'photo_data.cc',
  'photo_networks.cc', 'photo_report.cc', 'photo_stages.cc', 'tone_loss.cc',
  dependencies: plugin_files)
