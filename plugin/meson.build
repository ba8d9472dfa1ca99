subdir('common')
subdir('gegl')
