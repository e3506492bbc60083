sources += files(
  'casts.c',
  'clearance.c',
  'colliders.c',
  'contacts.c',
  'footing.c',
  'mover.c',
  'nearest.c',
  'planes.c',
  'ray.c',
  'rescue.c',
  'stride.c',
  'sweep.c',
)
