sources += files('plane.c', 'plane_index.c', 'plane_sums.c')
kernel_sources += files('batch_kernel.c', 'plane_kernel.c')

sources += files(
  'bargain.c',
  'beat.c',
  'blocks.c',
  'callback.c',
  'circuit.c',
  'city.c',
  'connect.c',
  'content.c',
  'cuts.c',
  'deals.c',
  'describe.c',
  'discs.c',
  'finance.c',
  'found.c',
  'graphviz.c',
  'homes.c',
  'households.c',
  'links.c',
  'load.c',
  'market.c',
  'plan.c',
  'pricing.c',
  'propose.c',
  'read_json.c',
  'reading.c',
  'recipe.c',
  'remove.c',
  'save.c',
  'settings.c',
  'settle.c',
  'share.c',
  'steps.c',
  'surroundings.c',
  'totals.c',
  'type.c',
  'warehouse.c',
)

# The built-in economy, as a C string.
text = import('fs').read('economy.json').replace('\r', '').strip()
text = text.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n"\n"')
sources += configure_file(input: 'built_in.c.in', output: 'built_in.c',
  configuration: {'TEXT': '"' + text + '\\n"'})
