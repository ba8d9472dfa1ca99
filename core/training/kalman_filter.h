// The extended Kalman filter, with a tone network's parameters as its state.
#pragma once

#include <span>
#include <vector>

#include "core/network/network.h"
#include "core/training/tone_samples.h"

namespace quatlight {

enum class KalmanForm {
  joint,          // one filter over all parameters
  per_component,  // as published: one each for the i, j and k parts, so the e parts never move
};

struct KalmanSettings {
  KalmanForm form = KalmanForm::joint;
  float rate = 1;                   // α
  float initial_variance = 1;       // P
  float measurement_noise = 1e-3F;  // R
  float process_noise = 1e-5F;      // Q, for each step
  // R grows by this times the batch's mean squared error. Far from a solution the linearisation
  // is poor, and a bold step can saturate the network for good.
  float caution = 5;
};

class KalmanFilter {
 public:
  // The network has passed check_tone_network().
  KalmanFilter(Network start, const KalmanSettings& settings);

  // Learns from a few pixels at once. If rounding has spoilt the covariance, it restarts that and
  // leaves the weights alone.
  void step(std::span<const ToneSample> batch);

  const Network& network() const { return network_; }

 private:
  // Parameters that share a covariance matrix, of which only the lower triangle is kept up.
  struct Group {
    std::vector<int> parameters;
    std::vector<float> covariance;
  };

  // `jacobian` is [error][parameter of the group].
  void update(Group& group, std::span<const float> jacobian, std::span<const float> errors);
  void restart(Group& group) const;

  Network network_;
  KalmanSettings settings_;
  std::vector<Group> groups_;
};

}  // namespace quatlight
