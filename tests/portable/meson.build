# A module joins the checks for determinism and failed allocations with a scenario_<module>.c,
# named here and in scenario.c.
scenarios = static_library('scenarios',
  files(
    'scenario.c',
    'scenario_ai.c',
    'scenario_automaton.c',
    'scenario_core.c',
    'scenario_edits.c',
    'scenario_features.c',
    'scenario_fluids.c',
    'scenario_formula.c',
    'scenario_land.c',
    'scenario_noise.c',
    'scenario_planet.c',
    'scenario_queries.c',
    'scenario_roads.c',
    'scenario_settlement.c',
    'scenario_sky.c',
    'scenario_splat.c',
    'scenario_stream.c',
    'scenario_structure.c',
    'scenario_surface.c',
    'scenario_terrain.c',
    'scenario_tiles.c',
    'scenario_traffic.c',
    'scenario_tree.c',
    'scenario_voxel.c',
  ),
  dependencies: static_world_dep)
scenarios_dep = declare_dependency(link_with: scenarios, include_directories: '.',
  dependencies: static_world_dep)

executable('fingerprint', 'fingerprint.c', dependencies: scenarios_dep)
