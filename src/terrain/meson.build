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

# The built-in content, as C strings. A file may name only what those before it have set.
texts = []
foreach name : ['materials', 'desert', 'plains', 'old_world', 'volcanic', 'alpine', 'coast',
                'sea_floor', 'ice', 'covers']
  text = import('fs').read('types' / name + '.json').replace('\r', '').strip()
  text = text.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n"\n"')
  texts += '"' + text + '\\n"'
endforeach
sources += configure_file(input: 'built_in.c.in', output: 'built_in.c',
  configuration: {'TEXTS': ',\n'.join(texts)})

subdir('features')
