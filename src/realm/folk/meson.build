sources += files(
  'folk.c',
)
