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
