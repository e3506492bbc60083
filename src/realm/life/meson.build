sources += files(
  'annals.c',
  'asking.c',
  'facilities.c',
  'founding.c',
  'harvest.c',
  'life.c',
  'markets.c',
  'names.c',
  'notables.c',
  'routes.c',
  'save.c',
  'stake.c',
  'trade.c',
  'trades.c',
)

# The built-in economy, as a C string.
text = import('fs').read('economy.json').replace('\r', '').strip()
text = text.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n"\n"')
sources += configure_file(input: 'built_in.c.in', output: 'built_in.c',
  configuration: {'TEXT': '"' + text + '\\n"'})
