gtest = [dependency('gtest', main: true), dependency('gmock'), dependency('threads')]

subdir('core')
