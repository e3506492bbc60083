# The README's C example is built and run as it stands.
readme_example = custom_target('readme_example',
  input: meson.project_source_root() / 'README.md',
  output: 'readme.c',
  command: [find_program('sed'), '-n', '/^```c$/,/^```$/{/^```/!p;}', '@INPUT@'],
  capture: true,
)
test('doc_readme', executable('doc_readme', readme_example, dependencies: libworld_dep),
  suite: 'examples', workdir: meson.current_build_dir())
