sources += files('border.c', 'choose.c', 'greedy.c', 'layout.c', 'tile_mesh.c', 'tiling.c', 'tin.c')
