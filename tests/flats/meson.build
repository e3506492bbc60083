test('flats', executable('test_flats', files('flats.c'), dependencies: suite_dep), timeout: 0)
