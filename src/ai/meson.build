sources += files(
  'actions.c',
  'callbacks.c',
  'checks.c',
  'content.c',
  'decide.c',
  'desires.c',
  'events.c',
  'explain.c',
  'goods.c',
  'journeys.c',
  'json.c',
  'load.c',
  'meddling.c',
  'pairs.c',
  'population.c',
  'prose.c',
  'revise.c',
  'save.c',
  'score.c',
  'souls.c',
  'tick.c',
  'values.c',
)
kernel_sources += files('kernels.c')

# The built-in town, as a C string.
text = import('fs').read('town.json').replace('\r', '').strip()
text = text.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n"\n"')
sources += configure_file(input: 'built_in.c.in', output: 'built_in.c',
  configuration: {'TEXT': '"' + text + '\\n"'})
