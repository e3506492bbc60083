# The viewer needs SDL2, through which it finds OpenGL. Without that it is left out.
sdl = dependency('sdl2', method: 'pkg-config', include_type: 'system', required: false)
if not sdl.found() or meson.is_cross_build()
  subdir_done()
endif

executable('viewer',
  files(
    'backdrop.c', 'basics.c', 'birds.c', 'buildings.c', 'clouds.c', 'commands.c', 'crowd.c',
    'figures.c', 'flatten.c', 'gl.c', 'heavens.c', 'hud.c', 'input.c', 'lamps.c', 'land.c',
    'lettering.c', 'main.c', 'marks.c', 'model.c', 'overlay.c', 'painter.c', 'pilot.c', 'program.c',
    'realm.c', 'scenery.c', 'screenshot.c', 'script.c', 'settings.c', 'shadows.c', 'sight.c',
    'sketch.c', 'textures.c', 'timings.c', 'tools.c', 'viewer.c', 'woods.c',
  ),
  c_args: '-DSHADER_FOLDER="@0@"'.format(meson.current_source_dir() / 'shaders'),
  dependencies: [worldgen_dep, sdl],
  build_by_default: false,
)
