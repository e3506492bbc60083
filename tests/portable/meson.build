# A module joins the checks for determinism and failed allocations with a scenario_<module>.c.
fs = import('fs')
scenario_sources = files('scenario.c')
scenario_list = ''
foreach module : ['core', 'noise', 'surface', 'planet']
  if fs.exists('scenario_' + module + '.c')
    scenario_sources += files('scenario_' + module + '.c')
    scenario_list += 'SCENARIO(@0@)'.format(module)
  endif
endforeach

scenarios = static_library('scenarios', scenario_sources,
  c_args: '-DSCENARIO_LIST=' + scenario_list, dependencies: static_world_dep)
scenarios_dep = declare_dependency(link_with: scenarios, include_directories: '.',
  dependencies: static_world_dep)

executable('fingerprint', 'fingerprint.c', dependencies: scenarios_dep)
