project('libworld', 'c',
  version: '1.0.0',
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
    # clang 14 never finishes some of the code that it would pack into vectors by itself.
    add_project_arguments('-msimd128', '-fno-slp-vectorize', language: 'c')
  endif
endif

libm = cc.find_library('m', required: false)
system_deps = [libm]
if host_machine.system() not in ['windows', 'emscripten']
  system_deps += dependency('threads')
endif

public_include = include_directories('include')
public_headers = []
foreach module : ['world', 'core', 'noise', 'surface', 'planet', 'terrain', 'voxel', 'flora',
  'structure', 'stream', 'sky', 'roads', 'settlement', 'circuit', 'news', 'ai', 'realm']
  public_headers += files('include/world' / module + '.h')
endforeach
install_headers(public_headers, subdir: 'world')

subdir('src')
subdir('pkgconfig')

if not meson.is_subproject() and (get_option('examples') or get_option('tests'))
  subdir('examples')
  if get_option('tests')
    subdir('tests')
  endif
endif
