sources += files(
  'commit.c',
  'demand.c',
  'frame.c',
  'pieces.c',
  'plan.c',
  'stream.c',
  'survey.c',
  'tree.c',
  'viewers.c',
  'work.c',
)
