eigen = dependency('eigen3', include_type: 'system')
fmt = dependency('fmt')
highway = dependency('libhwy')
json = dependency('nlohmann_json')

core_sources = files(
  'colour/hsv.cc',
  'image/image.cc',
  'metrics/metrics.cc',
  'model/check_model.cc',
  'model/model_file.cc',
  'model/tone_network.cc',
  'network/network.cc',
  'network/weight.cc',
  'training/camera.cc',
  'training/synthesis/fusion.cc',
  'training/synthesis/jpeg.cc',
  'training/synthesis/lighting.cc',
  'training/synthesis/plane.cc',
  'training/synthesis/sensor.cc',
  'training/synthesis/tone_curve.cc',
)

core_library = static_library('quatlight-core', core_sources,
  include_directories: root_include,
  dependencies: [eigen, fmt, highway, json],
  gnu_symbol_visibility: 'hidden',
  pic: true)
core = declare_dependency(link_with: core_library, include_directories: root_include,
  dependencies: fmt)
