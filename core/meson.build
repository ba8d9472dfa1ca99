eigen = dependency('eigen3', include_type: 'system')
fmt = dependency('fmt')
# The kernels keep arrays of vectors, which the targets with sizeless ones do not allow.
highway = declare_dependency(dependencies: dependency('libhwy'), compile_args:
  '-DHWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)')
json = dependency('nlohmann_json')

core_sources = files(
  'colour/hsv.cc',
  'image/image.cc',
  'inference/enhancer.cc',
  'inference/lifter.cc',
  'inference/light_map.cc',
  'inference/network_stages.cc',
  'inference/pipeline.cc',
  'inference/row_graph.cc',
  'inference/survey.cc',
  'kernels/colour.cc',
  'kernels/convolve.cc',
  'kernels/pack.cc',
  'kernels/stages.cc',
  'metrics/metrics.cc',
  'model/built_in.cc',
  'model/check_model.cc',
  'model/model_file.cc',
  'model/tone_network.cc',
  'network/forward.cc',
  'network/lowering.cc',
  'network/network.cc',
  'network/planes.cc',
  'network/weight.cc',
  'training/adam.cc',
  'training/anchors.cc',
  'training/backward.cc',
  'training/camera.cc',
  'training/gradient_trainer.cc',
  'training/light_trainer.cc',
  'training/loss.cc',
  'training/noise_trainer.cc',
  'training/training_run.cc',
  'training/synthesis/fusion.cc',
  'training/synthesis/jpeg.cc',
  'training/synthesis/lighting.cc',
  'training/synthesis/plane.cc',
  'training/synthesis/sensor.cc',
  'training/synthesis/tone_curve.cc',
  'training/example.cc',
  'training/kalman_filter.cc',
  'training/lessons.cc',
  'training/pair_check.cc',
  'training/retrain.cc',
  'training/stage_tuning.cc',
  'training/tone_jacobian.cc',
  'training/tone_samples.cc',
  'training/tone_trainer.cc',
)

embedded_models = []
foreach name, file : {'paper': 'paper.qlm', 'photo': 'photo.qlm'}
  embedded_models += custom_target(
    input: '..' / 'pretrained' / file,
    output: 'embedded_' + name + '.cc',
    command: [find_program('model/embed.py'), '@INPUT@', '@OUTPUT@'])
endforeach

core_library = static_library('quatlight-core', core_sources, embedded_models,
  include_directories: root_include,
  dependencies: [eigen, fmt, highway, json],
  gnu_symbol_visibility: 'hidden',
  pic: true)
core = declare_dependency(link_with: core_library, include_directories: root_include,
  dependencies: fmt)
