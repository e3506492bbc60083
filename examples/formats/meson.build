# File formats for the examples, tests and benchmarks. They need libc alone.
formats_lib = static_library('formats',
  files(
    'apng.c', 'buffer.c', 'checksum.c', 'deflate.c', 'esri_ascii.c', 'file.c', 'georeference.c',
    'heightmap.c', 'heightmap_png.c', 'huffman.c', 'inflate.c', 'inpaint.c', 'lz77.c', 'no_data.c',
    'number.c', 'palette.c', 'pgm.c', 'png_read.c', 'png_write.c', 'raw.c', 'report.c', 'srtm.c',
    'text.c', 'tiff_expand.c', 'tiff_place.c', 'tiff_samples.c', 'tiff_tags.c',
  ),
  dependencies: libm,
)

# Headers are included as "formats/heightmap.h".
formats_dep = declare_dependency(
  link_with: formats_lib,
  include_directories: include_directories('..'),
  dependencies: libm,
)
