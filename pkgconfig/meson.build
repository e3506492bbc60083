# How pkg-config and CMake find an installed copy.
windows = host_machine.system() == 'windows'
libdir = get_option('libdir')
package = configuration_data({
  'prefix': get_option('prefix'),
  'libdir': '${prefix}' / libdir,
  'includedir': '${prefix}' / get_option('includedir'),
  'version': meson.project_version(),
  'private': windows ? '' : '-pthread -lm',
})
configure_file(input: 'libworld.pc.in', output: 'libworld.pc', configuration: package,
  install_dir: libdir / 'pkgconfig')

# CMake's files find the rest from where they lie, so the copy can be moved.
cmake_dir = libdir / 'cmake/libworld'
configure_file(input: 'libworldConfig.cmake.in', output: 'libworldConfig.cmake',
  format: 'cmake@',
  configuration: {
    'cmake_dir': get_option('prefix') / cmake_dir,
    'includedir': get_option('prefix') / get_option('includedir'),
    'bindir': get_option('prefix') / get_option('bindir'),
  },
  install_dir: cmake_dir, install_tag: 'devel')
configure_file(input: 'libworldConfigVersion.cmake.in', output: 'libworldConfigVersion.cmake',
  format: 'cmake@', configuration: package, install_dir: cmake_dir, install_tag: 'devel')
