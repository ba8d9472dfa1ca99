cifar = declare_dependency(dependencies: plugin_files,
  link_with: static_library('cifar', 'cifar.cc', dependencies: plugin_files))
executable('train-paper', 'train_paper.cc', dependencies: cifar)
