// Examples divided into what is learnt from and what is held out, and models applied to them.
#pragma once

#include <functional>
#include <vector>

#include "core/training/retrain.h"
#include "core/training/tone_samples.h"

namespace quatlight {

// Some or all of one example, which it borrows.
struct Lesson {
  const Example* example;
  std::vector<const Crop*> crops;
  Rect reduced_area;  // the same part of the reduced copies
};

struct Lessons {
  std::vector<Lesson> training;
  std::vector<Lesson> held_out;
  int photo_count = 0;
};

// Holds out every fifth photo with all its versions, or a quarter of a lone photo.
Lessons divide_examples(const std::vector<Example>& examples);

// Threads, and a check between short pieces of work that throws Cancelled.
struct Workers {
  ParallelFor parallel_for;
  std::function<void()> check_in;
};

// A photo of the example's size that is true within the crop's surroundings. It borrows the crop.
PixelSource dark_source(const Example& example, const Crop& crop);

// About `count` pixels, equally many from each lesson, as the model's tone networks get them.
ToneSamples draw_tone_samples(const Model& model, const std::vector<Lesson>& lessons, int count,
                              uint64_t seed, const Workers& workers);

// The mean over the lessons, each scored on all its crops together.
Score score_model(const Model& model, const std::vector<Lesson>& lessons, const Workers& workers);

HeldOutPicture show_lesson(const Lesson& lesson, const Model& before, const Model& after);

}  // namespace quatlight
