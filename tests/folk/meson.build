test('folk', executable('test_folk',
  files('borough.c', 'days.c', 'hearsay.c', 'interface.c', 'sameness.c', 'visits.c'),
  dependencies: suite_dep), timeout: 0)
