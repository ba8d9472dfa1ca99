// Applies a model to one photo. An Enhancer is immutable, keeps no reference to its arguments,
// and may render on many threads at once. Pixels never depend on how the photo is cut up.
#pragma once

#include <memory>
#include <vector>

#include "core/inference/options.h"
#include "core/inference/survey.h"
#include "core/model/model.h"

namespace quatlight {

// What a tone network is given, before its colour encoding. Retraining learns from these.
struct ToneInput {
  Image colour;             // lifted and denoised; the input itself for a model without stages
  std::vector<float> lift;  // for each pixel, the share of its light that was added: 0 to 1
};

class Enhancer {
 public:
  // A model without stages reads only `survey.size`, so its host need not survey the photo.
  Enhancer(const Model& model, const Options& options, const Survey& survey);
  ~Enhancer();

  // How far a result reaches for input, in pixels.
  int margin() const;
  // `area` grown by the margin, within the photo.
  Rect input_area(const Rect& area) const;

  // Fills `output`, of any size, on the calling thread. `input` covers input_area(output.area),
  // has the same format and does not overlap it. Alpha is copied.
  void render(const Pixels& input, const Pixels& output) const;

  // Renders `area` tile by tile in bounded memory. `write` is called from several threads.
  void render(const PixelSource& photo, const Rect& area,
              const std::function<void(const Pixels& tile)>& write,
              const ParallelFor& parallel_for) const;

  ToneInput tone_input(const PixelSource& photo, const Rect& area) const;

 private:
  struct State;
  std::unique_ptr<const State> state_;
};

// Surveys and renders a small picture in one call. The result is not clipped.
Image enhance(const Model& model, const Options& options, const Image& image,
              const ParallelFor& parallel_for = serial_for);

}  // namespace quatlight
