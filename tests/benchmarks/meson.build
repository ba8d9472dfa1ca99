# tests/benchmarks/run builds and drives these.
operation_probe = executable('operation_probe', 'operation_probe.cc',
  include_directories: root_include,
  dependencies: [fmt, highway, dependency('CLI11', include_type: 'system'),
    dependency('gegl-0.4', include_type: 'system')])

onednn = cpp.find_library('dnnl', has_headers: 'dnnl.hpp', required: false, disabler: true)
executable('network_probe', 'fma_peak.cc', 'network_probe.cc', 'onednn_network.cc',
  dependencies: [core, highway, onednn])
