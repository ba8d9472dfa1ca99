subdir('gegl')
subdir('gimp')
