sources += files(
  'bake.c',
  'baked.c',
  'brushes.c',
  'changes.c',
  'checkpoint.c',
  'decode.c',
  'differences.c',
  'edit.c',
  'encode.c',
  'evaluate.c',
  'insert.c',
  'ledger.c',
  'pieces.c',
  'predictions.c',
  'shape.c',
  'stamps.c',
  'store.c',
  'transfer.c',
  'tree.c',
  'volumes.c',
)

kernel_sources += files(
  'shape_kernel.c',
)
