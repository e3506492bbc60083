sources += files(
  'changes.c',
  'colliders.c',
  'content.c',
  'differences.c',
  'faces.c',
  'farmland.c',
  'flora.c',
  'guests.c',
  'hindrances.c',
  'light.c',
  'list.c',
  'log.c',
  'marks.c',
  'pose.c',
  'read_json.c',
  'relations.c',
  'rooting.c',
  'save.c',
  'scatter.c',
  'search.c',
  'sites.c',
  'soundings.c',
  'sowing.c',
  'sway.c',
  'thinning.c',
  'traits.c',
)

kernel_sources += files('thinning_kernel.c')

# The built-in content, as C strings. A file may name only its own species and those before it.
texts = []
foreach name : ['soils', 'rainforest', 'woods', 'open', 'shores', 'farms']
  text = import('fs').read('species' / name + '.json').replace('\r', '').strip()
  text = text.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n"\n"')
  texts += '"' + text + '\\n"'
endforeach
sources += configure_file(input: 'built_in.c.in', output: 'built_in.c',
  configuration: {'TEXTS': ',\n'.join(texts)})
