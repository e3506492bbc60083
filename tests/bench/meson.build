if meson.is_cross_build()
  subdir_done()
endif

bench_dep = declare_dependency(
  link_with: static_library('bench', 'bench.c', 'qhull.c', dependencies: static_world_dep,
    build_by_default: false),
  dependencies: [static_world_dep, formats_dep],
)

# Peers and plain baselines are compiled into these programs, at -O2.
benches = []
foreach group : ['noise', 'formula', 'surface', 'water', 'planet', 'terrain', 'voxel', 'edit', 'ray',
  'fluid', 'stream', 'automaton', 'settlement', 'news', 'ai', 'traffic', 'flora', 'structure', 'sky',
  'realm', 'life', 'folk', 'embed']
  benches += executable('bench_' + group, group + '.c', dependencies: bench_dep,
    override_options: 'optimization=2', build_by_default: false)
endforeach

benches += executable('bench_circuit', 'circuit.c', '../circuit/towns.c', dependencies: bench_dep,
  override_options: 'optimization=2', build_by_default: false)

# Its plain loop is given the field's own splats, which only a private header can list.
benches += executable('bench_splat', 'splat.c', dependencies: bench_dep,
  include_directories: '../../src', override_options: 'optimization=2', build_by_default: false)

# Its plain search takes the place of the library's, through a private header.
benches += executable('bench_tree', 'tree.c', dependencies: bench_dep,
  include_directories: '../../src', override_options: 'optimization=2', build_by_default: false)

# Its peer is C++, so the script `run` compiles that and links the two.
benches += static_library('bench_roads', 'roads.c', dependencies: static_world_dep,
  include_directories: '../../src', override_options: 'optimization=2', build_by_default: false)

alias_target('benches', benches)
