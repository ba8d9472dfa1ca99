subdir('common')
subdir('gegl')
subdir('files')
subdir('cli')
