# libFuzzer comes with clang, in a build that `run` has set up for it.
if not get_option('fuzzers')
  subdir_done()
endif

fuzz_dep = declare_dependency(
  compile_args: '-DSAVES_PATH="@0@"'.format(meson.project_source_root() / 'tests/saves'),
  link_args: '-fsanitize=fuzzer',
  include_directories: ['../saves', '../../src'],
  dependencies: [scenarios_dep, formats_dep],
)

fuzzers = [executable('fuzz_saves', 'saves.c', '../saves/sections.c', dependencies: fuzz_dep)]
foreach target : ['differences', 'json', 'formulas']
  fuzzers += executable('fuzz_' + target, target + '.c', dependencies: fuzz_dep)
endforeach
foreach format : ['tif', 'png', 'asc', 'pgm', 'hgt', 'raw']
  fuzzers += executable('fuzz_' + format, 'heightmaps.c', c_args: '-DFORMAT="@0@"'.format(format),
    dependencies: fuzz_dep)
endforeach
alias_target('fuzzers', fuzzers)
