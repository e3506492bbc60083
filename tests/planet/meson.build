# test('planet', executable('test_planet', files(), dependencies: suite_dep), timeout: 0)
