subdir('edits')
subdir('fluids')
subdir('queries')
subdir('tiles')

sources += files(
  'field.c',
  'lattice.c',
  'layout.c',
  'layout_choose.c',
  'materials.c',
  'mesh_layout.c',
  'mesher.c',
  'outlines.c',
  'patches.c',
  'rims.c',
  'seams.c',
  'triangles.c',
  'vertices.c',
  'volume.c',
)

kernel_sources += files(
  'differences_kernel.c',
  'qef_kernel.c',
  'roots_kernel.c',
  'scan_kernel.c',
)
