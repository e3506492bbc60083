test('formats',
  executable('test_formats', 'compression.c', 'heightmaps.c', 'numbers.c', 'png.c',
    dependencies: [suite_dep, formats_dep]),
  timeout: 300,
)
