// Trains a model's QFFNN and SQFFNN side by side with the Kalman filter.
#pragma once

#include <functional>

#include "core/base/parallel.h"
#include "core/model/model.h"
#include "core/training/kalman_filter.h"

namespace quatlight {

struct ToneSchedule {
  KalmanSettings kalman;
  int pixels_per_step = 16;
  int steps_per_round = 64;  // each round ends with a validation
  int most_rounds = 40;
  int patience = 10;  // a network stops after so many rounds without a better validation error
  uint64_t seed = 1;
};

// Gets the number of rounds done and the model with the best networks so far. False ends training.
using OnToneRound = std::function<bool(int rounds, const Model& best)>;

// Returns `model` with the tone networks that did best on `validation`, which may be the ones that
// it came with.
Model train_tone_networks(Model model, const ToneSamples& training, const ToneSamples& validation,
                          const ToneSchedule& schedule, const OnToneRound& on_round,
                          const ParallelFor& parallel_for = serial_for);

}  // namespace quatlight
