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
