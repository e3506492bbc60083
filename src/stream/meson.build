sources += files(
  'commit.c',
  'demand.c',
  'fluids.c',
  'frame.c',
  'pieces.c',
  'plan.c',
  'plants.c',
  'stream.c',
  'survey.c',
  'tree.c',
  'viewers.c',
  'work.c',
)
sources += files('flats.c')
