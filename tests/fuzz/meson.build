# Only tests/fuzz/run, which sets up a Clang build, can link it.
executable('model-fuzzer', 'model_fuzzer.cc',
  dependencies: core,
  link_args: '-fsanitize=fuzzer',
  build_by_default: false)
