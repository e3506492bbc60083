# `run` and .ci/platforms build these in their own ways. They are here for the linter.
static_library('abi_hosts', 'old_host.c', 'msvc_host.c', include_directories: public_include,
  build_by_default: false)
