sources += files(
  'advance.c',
  'create.c',
  'land.c',
  'places.c',
  'save.c',
  'settled.c',
  'towns.c',
)

subdir('folk')
subdir('life')
subdir('works')
