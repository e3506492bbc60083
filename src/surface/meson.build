sources += files(
  'bins.c',
  'delaunay.c',
  'geometry.c',
  'grid.c',
  'layers.c',
  'orient.c',
  'points.c',
  'resample.c',
  'save.c',
  'search.c',
  'sphere.c',
  'surface.c',
)
kernel_sources += files('delaunay_kernel.c', 'points_kernel.c', 'voronoi_kernel.c')
