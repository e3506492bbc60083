sources += files(
  'colonize.c',
  'crown.c',
  'edits.c',
  'fronds.c',
  'leaves.c',
  'masses.c',
  'mesh.c',
  'pipes.c',
  'stems.c',
  'tree.c',
  'wood.c',
  'woody.c',
)

kernel_sources += files('kernels.c')
