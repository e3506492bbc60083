subdir('features')
