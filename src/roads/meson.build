sources += files(
  'changes.c',
  'circuits.c',
  'climb.c',
  'cut.c',
  'dissection.c',
  'fronts.c',
  'grove.c',
  'hierarchy.c',
  'legs.c',
  'nearest.c',
  'network.c',
  'pairs.c',
  'reading.c',
  'rooms.c',
  'route.c',
  'save.c',
  'search.c',
  'shape.c',
  'split.c',
  'table.c',
)

kernel_sources += files('kernels.c')
