sources += files(
  'works.c',
)
