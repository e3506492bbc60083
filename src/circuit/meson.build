sources += files('plane.c', 'plane_index.c', 'plane_sums.c')
kernel_sources += files('plane_kernel.c')
