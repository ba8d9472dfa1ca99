// Fits a model to the user's own photos.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/training/example.h"

namespace quatlight {

enum class RetrainMethod {
  quick,     // the Kalman filter on QFFNN and SQFFNN
  thorough,  // first the light and noise stages, if the model has them; then the same
};

struct RetrainSettings {
  RetrainMethod method = RetrainMethod::quick;
  double time_limit = 300;  // seconds, for the thorough method as a whole
  uint64_t seed = 1;
  int tone_rounds = 60;  // at most; in each the Kalman filter sees 1,024 pixels
};

enum class RetrainPhase { light, noise, tone };

struct RetrainProgress {
  RetrainPhase phase = RetrainPhase::tone;
  double fraction = 0;  // of the whole run, 0 to 1
  // The error on held-out pixels after each round, as a root mean square in 8-bit levels. The
  // first is the starting model's; empty until that is known.
  std::vector<float> errors;
};

// Called on retrain()'s own thread, several times a second. Returning false cancels.
using OnRetrainProgress = std::function<bool(const RetrainProgress&)>;

struct Score {
  double psnr = 0;
  double ssim = 0;
};

// A picture that was kept out of training, or a region if there was only one photo.
// The four images have one size, at most 256 pixels a side, and run from 0 to 1.
struct HeldOutPicture {
  std::string name;
  Image dark;
  Image before;  // by the starting model
  Image after;   // by the new one
  Image good;
};

struct RetrainResult {
  Model model;   // its provenance says how it was trained; hosts may add to that
  Score before;  // on all that was held out, at full resolution, with default options
  Score after;
  bool improved = false;
  std::vector<HeldOutPicture> pictures;  // one to four
};

// Throws Cancelled if asked to stop, and Error if there are no examples.
RetrainResult retrain(const Model& start, const std::vector<Example>& examples,
                      const RetrainSettings& settings, const OnRetrainProgress& on_progress,
                      const ParallelFor& parallel_for = serial_for);

}  // namespace quatlight
