sources = []
kernel_sources = []  # Compiled once for each SIMD level.

subdir('core')
subdir('noise')
subdir('surface')
subdir('planet')
subdir('roads')
subdir('ai')
subdir('traffic')
subdir('settlement')
subdir('circuit')
subdir('news')
subdir('terrain')
subdir('voxel')
subdir('structure')
subdir('tree')
subdir('flora')
subdir('stream')
subdir('realm')
subdir('sky')

private_include = include_directories('.')
library_args = ['-DLWI_VERSION="@0@"'.format(meson.project_version())]
levels = {'plain': []}

if host_machine.cpu_family() == 'x86_64' and cc.get_argument_syntax() == 'gcc'
  library_args += '-DLWI_HAVE_AVX'
  avx = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']
  if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
    # MinGW spills wide vectors with aligned moves to a stack that it has not aligned.
    avx += '-Wa,-muse-unaligned-vector-move'
  endif
  levels += {'avx2': avx, 'avx512': avx + ['-mavx512f', '-mavx512dq', '-mavx512bw', '-mavx512vl']}
endif

built_levels = {'baseline': []}
foreach level : get_option('simd')
  if level in levels
    built_levels += {level: levels[level]}
    library_args += '-DLWI_HAVE_' + level.to_upper()
  endif
endforeach

kernels = []
foreach level, flags : built_levels
  kernels += static_library('kernels_' + level, kernel_sources,
    c_args: library_args + flags + ['-DLWI_LEVEL_' + level.to_upper()],
    include_directories: [public_include, private_include],
    gnu_symbol_visibility: 'hidden',
  )
endforeach

static_world = static_library('world', sources,
  c_args: library_args,
  link_whole: kernels,
  include_directories: [public_include, private_include],
  dependencies: system_deps,
  gnu_symbol_visibility: 'hidden',
  install: get_option('default_library') != 'shared',
)
static_world_dep = declare_dependency(link_with: static_world, include_directories: public_include,
  dependencies: system_deps)
libworld_dep = static_world_dep

if get_option('default_library') != 'static'
  # Windows marks exports when compiling; elsewhere one set of objects serves both libraries.
  windows = host_machine.system() == 'windows'
  version_script = '-Wl,--version-script=' + meson.current_source_dir() / 'libworld.map'
  shared_world = shared_library('world', windows ? sources : [],
    c_args: library_args + ['-DLW_BUILDING_DLL'],
    link_whole: windows ? kernels : static_world,
    link_args: windows ? [] : cc.get_supported_link_arguments(version_script),
    link_depends: 'libworld.map',
    include_directories: [public_include, private_include],
    dependencies: system_deps,
    version: meson.project_version(),
    install: true,
  )
  libworld_dep = declare_dependency(link_with: shared_world, include_directories: public_include)
endif

meson.override_dependency('libworld', libworld_dep)
