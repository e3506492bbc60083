sources += files(
  'fluids.c',
)
