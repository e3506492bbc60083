project('libworld', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release', 'default_library=both'],
)

cc = meson.get_compiler('c')

if cc.get_argument_syntax() == 'msvc'
  add_project_arguments('/fp:precise', '/utf-8', '-D_CRT_SECURE_NO_WARNINGS', language: 'c')
else
  # The same bits everywhere: no fused multiply-add, and a square root that is one instruction.
  add_project_arguments('-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math',
    '-Wshadow', '-Wvla', '-Wstrict-prototypes', '-Wmissing-prototypes', language: 'c')
  if host_machine.cpu_family() == 'x86'
    add_project_arguments('-msse2', '-mfpmath=sse', language: 'c')
  elif host_machine.cpu_family() == 'wasm32'
    add_project_arguments('-msimd128', language: 'c')
  endif
endif

libm = cc.find_library('m', required: false)
system_deps = [libm]
if host_machine.system() not in ['windows', 'emscripten']
  system_deps += dependency('threads')
endif

public_include = include_directories('include')
subdir('src')

install_subdir('include/world', install_dir: get_option('includedir'))
configure_file(
  input: 'pkgconfig/libworld.pc.in',
  output: 'libworld.pc',
  configuration: {
    'prefix': get_option('prefix'),
    'libdir': '${prefix}' / get_option('libdir'),
    'includedir': '${prefix}' / get_option('includedir'),
    'version': meson.project_version(),
    'private': host_machine.system() == 'windows' ? '' : '-pthread -lm',
  },
  install_dir: get_option('libdir') / 'pkgconfig',
)

if get_option('examples') or get_option('tests')
  subdir('examples')
endif
if get_option('tests')
  subdir('tests')
endif
