test('plane', executable('test_plane', files('plane.c'), dependencies: suite_dep), timeout: 0)
