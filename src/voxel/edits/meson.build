sources += files(
  'bake.c',
  'baked.c',
  'brushes.c',
  'changes.c',
  'checkpoint.c',
  'coats.c',
  'decode.c',
  'densities.c',
  'differences.c',
  'edit.c',
  'encode.c',
  'insert.c',
  'lattice.c',
  'ledger.c',
  'pieces.c',
  'predictions.c',
  'shape.c',
  'stamps.c',
  'store.c',
  'transfer.c',
  'tree.c',
  'volumes.c',
  'walk.c',
)

kernel_sources += files(
  'shape_kernel.c',
)
