# test('worldgen', executable('test_worldgen', files(), dependencies: suite_dep), timeout: 0)
