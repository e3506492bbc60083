# A software renderer for the examples. It needs libworld's public headers and libc alone.
render_lib = static_library('render',
  files(
    'camera.c', 'gather.c', 'gltf.c', 'grain.c', 'occlusion.c', 'picture.c', 'plants.c',
    'rasterise.c', 'render.c', 'scene.c', 'shade.c', 'shadows.c', 'sky.c',
  ),
  dependencies: [static_world_dep, formats_dep],
)

# Headers are included as "render/render.h".
# Static, so that an installed worldgen runs wherever it is put.
render_dep = declare_dependency(link_with: render_lib, dependencies: [static_world_dep, formats_dep])
