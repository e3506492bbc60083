# test('noise', executable('test_noise', files(), dependencies: suite_dep), timeout: 0)
