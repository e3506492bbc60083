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
