sources += files(
  'noise.c',
  'noise_save.c',
  'splat.c',
  'splat_save.c',
  'splat_sphere.c',
  'splat_tree.c',
)

kernel_sources += files(
  'gradient.c',
  'sample.c',
  'splat_sum.c',
)

sources += files('bounds.c', 'octaves.c')
kernel_sources += files('cellular.c', 'derivatives.c', 'simplex.c')
sources += files('bounds.c')

sources += files(
  'splat_bounds.c',
  'splat_desc.c',
  'splat_law.c',
  'splat_plane.c',
  'splat_sample.c',
  'splat_search.c',
  'splat_tile.c',
)
kernel_sources += files('splat_flat_sum.c', 'splat_paint.c')
