# test('surface', executable('test_surface', files(), dependencies: suite_dep), timeout: 0)
