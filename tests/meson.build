subdir('portable')
subdir('bench')
subdir('fuzz')
subdir('abi')

check = dependency('check', required: false)
if not check.found() or meson.is_cross_build()
  subdir_done()
endif

support_include = include_directories('support', '../src')
# The suites take longer to compile than to run, and the library does most of their work.
suite_args = get_option('optimization') == '3' ? ['-O1'] : []
if get_option('fuzzers')
  suite_args += ['-fno-sanitize=undefined', '-fno-sanitize-coverage=inline-8bit-counters,pc-table']
endif
suite_dep = declare_dependency(
  compile_args: suite_args,
  link_with: static_library('support', 'support/main.c', 'support/helpers.c', 'support/soup.c',
    include_directories: support_include,
    dependencies: [check, static_world_dep]),
  include_directories: support_include,
  dependencies: [check, static_world_dep],
)

subdir('core')
subdir('noise')
subdir('surface')
subdir('planet')
subdir('roads')
subdir('circuit')
subdir('ai')
subdir('traffic')
subdir('automaton')
subdir('settlement')
subdir('news')
subdir('plane')
subdir('terrain')
subdir('features')
subdir('voxel')
subdir('structure')
subdir('edits')
subdir('queries')
subdir('fluids')
subdir('tiles')
subdir('flora')
subdir('stream')
subdir('sky')
subdir('flats')
subdir('tree')
subdir('realm')
subdir('life')
subdir('worldgen')
subdir('folk')
subdir('works')
subdir('saves')
subdir('docs')
