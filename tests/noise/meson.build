test('noise', executable('test_noise', files(
  'fields.c',
  'test_arguments.c',
  'test_families.c',
  'test_randomness.c',
  'test_same_bits.c',
  'test_splat.c',
  'test_values.c',
), dependencies: suite_dep), timeout: 0)
