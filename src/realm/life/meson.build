sources += files(
  'life.c',
)
