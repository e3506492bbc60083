subdir('automaton')

sources += files(
  'events.c',
  'ground.c',
  'meanings.c',
  'names.c',
  'network.c',
  'outlook.c',
  'people.c',
  'records.c',
  'save.c',
  'search.c',
  'settlement.c',
  'sites.c',
  'towns.c',
  'trade.c',
  'trips.c',
  'ways.c',
)

# The built-in rules, as a C string.
text = import('fs').read('rules.json').replace('\r', '').strip()
text = text.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n"\n"')
sources += configure_file(input: 'built_in.c.in', output: 'built_in.c',
  configuration: {'TEXT': '"' + text + '\\n"'})
