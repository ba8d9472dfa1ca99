gtest = [dependency('gtest', main: true), dependency('gmock'), dependency('threads')]

subdir('core')
if get_option('hosts')
  subdir('benchmarks')
  subdir('plugin')
endif
subdir('experiments')
subdir('fuzz')
