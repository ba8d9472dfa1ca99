#include "core/inference/pipeline.h"

#include <utility>

#include "core/inference/light_map.h"
#include "core/inference/network_stages.h"
#include "core/kernels/colour.h"
#include "core/kernels/convolve.h"
#include "core/kernels/pack.h"
#include "core/kernels/stages.h"

namespace quatlight {
namespace {

using kernels::read_only;
using kernels::Row3;

// The first stage holds the lifted colour within 0 to 1, the lift, and the colour's excess over
// that range. The networks never see the excess; it is added back at the end.
constexpr int kLifted = 0;
constexpr int kLiftChannel = 3;
constexpr int kExcessChannel = 4;
constexpr int kLiftedChannels = 7;

// Beyond its edges the photo is mirrored, which keeps noise looking like noise.
int mirrored(int position, int length) {
  const int period = 2 * length;
  const int within = (position % period + period) % period;
  return within < length ? within : period - 1 - within;
}

Row3 three_from(const RowGraph& graph, int stage, const RowGraph::Span& span, int first) {
  return {graph.channel(stage, span, first), graph.channel(stage, span, first + 1),
          graph.channel(stage, span, first + 2)};
}

void add(const Row3& addend, const Row3& sum, int length) {
  for (int c = 0; c < 3; ++c)
    kernels::add_and_activate(sum[c], addend[c], Activation::none, length);
}

}  // namespace

PreparedModel::PreparedModel(const Model& model, const Options& options, const Survey& survey)
    : options(options), size(survey.size) {
  if (options.mode != Mode::hsv) rgb.emplace(model.rgb);
  if (options.mode != Mode::rgb) hsv.emplace(model.hsv);
  if (!model.stages) return;
  light_map =
      quatlight::light_map(LoweredNetwork(model.stages->light), survey.thumbnail, options.strength);
  // Up to 1, `denoise` scales the correction; beyond, the network is told of more noise.
  noise_removed = std::min(options.denoise, 1.0F) * survey.grain;
  if (noise_removed > 0 && light_map->adds_light()) noise.emplace(model.stages->noise);
  noise_level = survey.noise * std::pow(std::max(options.denoise, 1.0F), 2.0F);
}

Pipeline::Pipeline(const PreparedModel& model, End end) : model_(model) {
  if (model.light_map) lifter_.emplace(*model.light_map, model.size);
  graph_.add(kLiftedChannels, {}, [this](const Span& span) { read_row(span); });
  const int colour = model.noise ? add_denoising(*model.noise) : kLifted;
  end == End::pixels ? add_pixels_end(colour) : add_tone_input_end(colour);
}

const std::byte* Pipeline::input_row(const Span& span) {
  const auto [width, height] = model_.size;
  const int y = mirrored(span.y, height);
  const int end = span.x + span.length;
  if (span.x >= 0 && end <= width) return input_.at(span.x, y);
  const Pixels row = mirrored_row_.view(input_.format, {span.x, y, span.length, 1});
  for (int x = span.x; x < end;) {
    const int count = x >= 0 && x < width ? std::min(end, width) - x : 1;
    std::copy_n(input_.at(mirrored(x, width), y), count * row.format.pixel_bytes(), row.at(x, y));
    x += count;
  }
  return row.at(span.x, y);
}

void Pipeline::read_row(const Span& span) {
  const Row3 colour = graph_.colour(kLifted, span);
  kernels::unpack(input_row(span), input_.format, span.length, colour);
  if (lifter_) {
    lifter_->lift_row(span.x, span.y, span.length, colour,
                      graph_.channel(kLifted, span, kLiftChannel));
  }
  if (may_leave_range()) {
    kernels::split_excess(colour, three_from(graph_, kLifted, span, kExcessChannel), span.length);
  }
}

int Pipeline::add_denoising(const LoweredNetwork& network) {
  const int encoded = graph_.add(4, {{kLifted}}, [this](const Span& span) {
    kernels::encode_for_noise(read_only(graph_.colour(kLifted, span)),
                              graph_.channel(kLifted, span, kLiftChannel), model_.noise_level,
                              graph_.channel(span.stage, span, 0),
                              three_from(graph_, span.stage, span, 1), span.length);
  });
  const int correction = add_network(graph_, network, {{encoded, {0, 1, 2, 3}}});
  return graph_.add(3, {{correction}, {kLifted}}, [this, correction](const Span& span) {
    kernels::correct_noise(read_only(graph_.colour(kLifted, span)),
                           graph_.channel(kLifted, span, kLiftChannel),
                           read_only(three_from(graph_, correction, span, 1)), model_.noise_removed,
                           graph_.colour(span.stage, span), span.length);
  });
}

// The stage that it returns holds RGB from 0 to 1.
int Pipeline::add_tone(int colour, const LoweredNetwork& network) {
  const bool on_cone = network.network().product == Product::split_sandwich;
  int encoded = colour;
  if (on_cone) {
    encoded = graph_.add(3, {{colour}}, [this, colour](const Span& span) {
      kernels::rgb_to_cone(read_only(graph_.colour(colour, span)), graph_.colour(span.stage, span),
                           span.length);
    });
  }
  std::vector<StageChannels> inputs{{encoded, {0, 1, 2}}};
  if (lifter_) inputs.push_back({kLifted, {kLiftChannel, kLiftChannel, kLiftChannel}});
  const int output = add_network(graph_, network, inputs);
  return graph_.add(3, {{output}, {encoded}}, [=, this](const Span& span) {
    const Row3 result = graph_.colour(output, span);
    if (lifter_) add(graph_.colour(encoded, span), result, span.length);
    if (on_cone) kernels::cone_to_rgb(read_only(result), result, span.length);
    kernels::blend(read_only(result), read_only(result), 0, graph_.colour(span.stage, span),
                   span.length);
  });
}

void Pipeline::add_pixels_end(int colour) {
  const int first = add_tone(colour, model_.rgb ? *model_.rgb : *model_.hsv);
  const int second = model_.rgb && model_.hsv ? add_tone(colour, *model_.hsv) : first;
  // With stages, strength beyond 1 is the light stage's work.
  const float share = lifter_ ? std::min(model_.options.strength, 1.0F) : model_.options.strength;
  graph_.add(0, {{first}, {second}, {colour}, {kLifted}}, [=, this](const Span& span) {
    const Row3 result = graph_.colour(first, span);
    const kernels::ConstRow3 other = read_only(graph_.colour(second, span));
    if (model_.options.mode == Mode::mean_rgb) {
      kernels::blend(read_only(result), other, 0.5F, result, span.length);
    } else if (model_.options.mode == Mode::mean_hsv) {
      kernels::hsv_mean(read_only(result), other, result, span.length);
    }
    if (share != 1) {
      kernels::blend(read_only(graph_.colour(colour, span)), read_only(result), share, result,
                     span.length);
    }
    if (may_leave_range()) {
      add(three_from(graph_, kLifted, span, kExcessChannel), result, span.length);
    }
    kernels::pack(read_only(result), input_.at(span.x, span.y), output_.format, span.length,
                  output_.at(span.x, span.y));
  });
}

void Pipeline::add_tone_input_end(int colour) {
  graph_.add(0, {{colour}, {kLifted}}, [this, colour](const Span& span) {
    const int y = span.y - graph_.area(span.stage).y;
    for (int c = 0; c < 3; ++c) {
      std::copy_n(graph_.channel(colour, span, c), span.length, tone_input_.colour.row(c, y));
    }
    if (!lifter_) return;
    std::copy_n(graph_.channel(kLifted, span, kLiftChannel), span.length,
                &tone_input_.lift[ptrdiff_t{y} * span.length]);
  });
}

int Pipeline::margin() const {
  // Strides make the reach depend on where a pixel lies among them.
  constexpr int kLongestStride = 64;
  int margin = 0;
  for (int at = 0; at < kLongestStride; ++at) {
    const Rect needed = graph_.first_area({at, at, 1, 1});
    margin = std::max({margin, at - needed.x, needed.right() - 1 - at});
  }
  return margin;
}

void Pipeline::render(const Pixels& input, const Pixels& output) {
  input_ = input;
  output_ = output;
  graph_.run(output.area);
}

ToneInput Pipeline::tone_input(const Pixels& input, const Rect& area) {
  input_ = input;
  tone_input_ = {Image(area.size()), std::vector<float>(area.size().area())};
  graph_.run(area);
  return std::move(tone_input_);
}

}  // namespace quatlight
