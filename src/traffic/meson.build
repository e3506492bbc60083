sources += files(
  'adding.c',
  'agenda.c',
  'driving.c',
  'flock.c',
  'flock_grid.c',
  'flock_step.c',
  'journey.c',
  'junctions.c',
  'lanes.c',
  'listing.c',
  'load.c',
  'paths.c',
  'plan.c',
  'poses.c',
  'removing.c',
  'save.c',
  'streets.c',
  'traffic.c',
)

kernel_sources += files('flock_sums.c')
