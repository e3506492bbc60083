test('circuit', executable('test_circuit',
  files('changes.c', 'chaos.c', 'crowds.c', 'economy.c', 'flows.c', 'interface.c', 'rig.c', 'towns.c'),
  dependencies: suite_dep), timeout: 0)
