sources += files(
  'affine.c',
  'bounds.c',
  'compile_calls.c',
  'compile_noise.c',
  'compiler.c',
  'content.c',
  'estimate.c',
  'estimate_noise.c',
  'estimate_sheets.c',
  'hulls.c',
  'read_json.c',
  'save.c',
  'sheets.c',
  'shores.c',
  'survey.c',
  'terrain.c',
  'type.c',
)

kernel_sources += files(
  'run.c',
  'run_density.c',
  'run_formula.c',
  'run_noise.c',
  'run_paint.c',
  'run_sheets.c',
)

subdir('features')
