sources += files(
  'terrain.c',
)

subdir('features')
