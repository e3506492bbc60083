sources += files(
  'balance.c',
  'folk.c',
  'hearsay.c',
  'homes.c',
  'lives.c',
  'people.c',
  'purses.c',
  'quarters.c',
  'save.c',
  'shops.c',
  'viewers.c',
  'waking.c',
)

# The built-in souls, as a C string.
text = import('fs').read('folk.json').replace('\r', '').strip()
text = text.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n"\n"')
sources += configure_file(input: 'built_in.c.in', output: 'built_in.c',
  configuration: {'TEXT': '"' + text + '\\n"'})
