sources += files(
  'asking.c',
  'attitudes.c',
  'days.c',
  'distances.c',
  'distortion.c',
  'events.c',
  'grammar.c',
  'items.c',
  'kinds.c',
  'load.c',
  'logs.c',
  'markets.c',
  'meetings.c',
  'memory.c',
  'merchants.c',
  'news.c',
  'notoriety.c',
  'phrases.c',
  'pool.c',
  'roster.c',
  'save.c',
  'subjects.c',
  'telling.c',
  'templates.c',
  'ventures.c',
)

kernel_sources += files('clues_kernel.c')

# The built-in content, as C strings. A question mark is escaped so that it starts no trigraph.
texts = {}
foreach name : ['kinds', 'english']
  text = import('fs').read(name + '.json').replace('\r', '').strip().replace('\\', '\\\\')
  text = text.replace('"', '\\"').replace('?', '\\?').replace('\n', '\\n"\n"')
  texts += {name: '"' + text + '\\n"'}
endforeach
sources += configure_file(input: 'built_in.c.in', output: 'built_in.c', configuration: texts)
