sources += files(
  'automaton.c',
  'cells.c',
  'layers.c',
  'neighbours.c',
  'plan.c',
  'read_json.c',
  'rings.c',
  'rules.c',
  'save.c',
  'shelf.c',
  'states.c',
  'step.c',
  'table.c',
)
kernel_sources += files('sieve_kernel.c', 'table_kernel.c')
