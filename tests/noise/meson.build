test('noise', executable('test_noise', files(
  'fields.c',
  'test_arguments.c',
  'test_families.c',
  'test_randomness.c',
  'test_same_bits.c',
  'test_values.c',
), dependencies: suite_dep), timeout: 0)

test('splat', executable('test_splat', files(
  'fields.c',
  'splat_fields.c',
  'test_splat.c',
  'test_splat_calls.c',
  'test_splat_laws.c',
  'test_splat_sums.c',
), dependencies: suite_dep), timeout: 0)

test('formula', executable('test_formula', files(
  'test_formula.c',
  'test_formula_inputs.c',
  'test_formula_random.c',
), dependencies: [suite_dep, scenarios_dep]), timeout: 0)
