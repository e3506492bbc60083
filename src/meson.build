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

python = import('python').find_installation()
sources += custom_target(output: 'built_in.c', depfile: 'built_in.d',
  command: [python, files('../scripts/built_in.py'), '@OUTPUT@', '@DEPFILE@'])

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
  exports = {'link_depends': 'libworld.map', 'link_args': cc.get_supported_link_arguments(
    '-Wl,--version-script=' + meson.current_source_dir() / 'libworld.map',
    '-Wl,-Bsymbolic-functions')}
  if host_machine.system() == 'windows'
    definitions = custom_target(output: 'libworld.def',
      command: [python, files('../scripts/exports.py'), '@OUTPUT@', public_headers],
      install: true, install_dir: get_option('libdir'))
    exports = {'vs_module_defs': definitions, 'name_prefix': 'lib',
      'link_args': cc.get_supported_link_arguments('-static-libgcc')}
    # MinGW's own import library is for its own linker.
    dlltool = find_program('dlltool', required: false)
    if cc.get_argument_syntax() == 'gcc' and dlltool.found()
      custom_target(input: definitions, output: 'libworld.lib',
        command: [dlltool, '-d', '@INPUT@', '-l', '@OUTPUT@'],
        install: true, install_dir: get_option('libdir'))
    endif
  endif
  shared_world = shared_library('world',
    link_whole: static_world,
    dependencies: system_deps,
    version: meson.project_version(),
    install: true,
    kwargs: exports,
  )
  libworld_dep = declare_dependency(link_with: shared_world, include_directories: public_include)
  alias_target('shared', shared_world)
endif

meson.override_dependency('libworld', libworld_dep)
