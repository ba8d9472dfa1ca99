// The stages that a model and its options call for, from a host's pixels back to a host's pixels.
#pragma once

#include <optional>

#include "core/image/pixel_buffer.h"
#include "core/inference/enhancer.h"
#include "core/inference/lifter.h"
#include "core/inference/row_graph.h"
#include "core/network/lowering.h"

namespace quatlight {

// A model made ready for one photo and one set of options, with only the networks that they use.
struct PreparedModel {
  PreparedModel(const Model& model, const Options& options, const Survey& survey);

  Options options;
  Size size;
  float noise_level = 0;
  float noise_removed = 0;            // the share of the correction that is applied
  std::optional<LightMap> light_map;  // present if the model has stages
  std::optional<LoweredNetwork> noise;
  std::optional<LoweredNetwork> rgb;
  std::optional<LoweredNetwork> hsv;
};

// Scratch state for one thread at a time. It borrows the model.
class Pipeline {
 public:
  enum class End { tone_input, pixels };

  Pipeline(const PreparedModel& model, End end);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  int margin() const;

  // Each is for the End of its name.
  void render(const Pixels& input, const Pixels& output);
  ToneInput tone_input(const Pixels& input, const Rect& area);

 private:
  using Span = RowGraph::Span;

  const std::byte* input_row(const Span& span);
  void read_row(const Span& span);
  int add_denoising(const LoweredNetwork& network);
  int add_tone(int colour, const LoweredNetwork& network);
  void add_tone_input_end(int colour);
  void add_pixels_end(int colour);
  bool may_leave_range() const { return input_.format.type == SampleType::f32; }

  const PreparedModel& model_;
  std::optional<Lifter> lifter_;
  RowGraph graph_;
  PixelBuffer mirrored_row_;
  Pixels input_;
  Pixels output_;
  ToneInput tone_input_;
};

}  // namespace quatlight
