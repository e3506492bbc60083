subdir('tiles')
