test('example_bindings', executable('example_bindings', 'world.c', dependencies: libworld_dep),
  suite: 'examples')

if host_machine.system() == 'linux'
  shared_module('bridge', 'godot/bridge.c', 'godot/gdnative.c', '../formats/buffer.c',
    name_prefix: '', include_directories: '..', dependencies: static_world_dep,
    build_by_default: false)
endif
