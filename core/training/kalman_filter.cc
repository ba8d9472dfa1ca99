#include "core/training/kalman_filter.h"

#include <Eigen/Cholesky>
#include <numeric>

#include "core/algebra/quaternion.h"
#include "core/training/tone_jacobian.h"

namespace quatlight {
namespace {

// The i (0), j (1) or k (2) part of every weight and bias.
std::vector<int> parameters_of_component(const Network& network, int component) {
  std::vector<int> parameters;
  for (const size_t at : weight_offsets(network))
    parameters.push_back(static_cast<int>(at) + 1 + component);
  for (int node = network.input_count(); node < network.node_count(); ++node) {
    for (int channel = component; channel < network.channels(node); channel += 3) {
      parameters.push_back(static_cast<int>(network.bias_offset(node)) + channel);
    }
  }
  return parameters;
}

float quadrance_of(const float* weight) {
  return SplitQuaternion<float>{weight[0], weight[1], weight[2], weight[3]}.quadrance();
}

// Near the null cone w x w* / |w| blows up, and a linearised step with it. The same map is u x u*
// for u = w / √|w|, which is smooth everywhere, so the joint filter's state holds u instead.
// This changes the weights to that form, and the rows of the Jacobian with them.
void to_smooth_form(Network& network, std::span<float> jacobian) {
  for (const size_t at : weight_offsets(network)) {
    float* u = &network.parameters[at];
    const float norm = std::sqrt(std::sqrt(std::abs(quadrance_of(u))));
    for (int part = 0; part < 4; ++part) u[part] /= norm;
    const float quadrance = quadrance_of(u);
    for (size_t row = 0; row < jacobian.size(); row += network.parameters.size()) {
      float* slopes = &jacobian[row + at];
      const float outwards = std::inner_product(u, u + 4, slopes, 0.0F) / quadrance;
      for (int part = 0; part < 4; ++part) {
        slopes[part] = norm * (slopes[part] + (part < 2 ? outwards : -outwards) * u[part]);
      }
    }
  }
}

void from_smooth_form(Network& network) {
  keep_regular(network);  // on the cone itself, w would vanish
  for (const size_t at : weight_offsets(network)) {
    float* u = &network.parameters[at];
    const float norm = std::sqrt(std::abs(quadrance_of(u)));
    for (int part = 0; part < 4; ++part) u[part] *= norm;
  }
}

}  // namespace

KalmanFilter::KalmanFilter(Network start, const KalmanSettings& settings)
    : network_(std::move(start)), settings_(settings) {
  if (settings.form == KalmanForm::joint) {
    std::vector<int>& all = groups_.emplace_back().parameters;
    all.resize(network_.parameters.size());
    std::iota(all.begin(), all.end(), 0);
  } else {
    for (int component = 0; component < 3; ++component) {
      groups_.push_back({parameters_of_component(network_, component), {}});
    }
  }
  for (Group& group : groups_) restart(group);
}

void KalmanFilter::restart(Group& group) const {
  const size_t count = group.parameters.size();
  group.covariance.assign(count * count, 0);
  for (size_t at = 0; at < count; ++at) {
    group.covariance[at * (count + 1)] = settings_.initial_variance;
  }
}

void KalmanFilter::step(std::span<const ToneSample> batch) {
  const size_t count = network_.parameters.size();
  std::vector<float> jacobian(3 * batch.size() * count);
  std::vector<float> errors;
  ToneJacobian at_pixel(network_);
  for (const ToneSample& sample : batch) {
    const std::array<float, 3> output = at_pixel.output(sample);
    at_pixel.differentiate({&jacobian[errors.size() * count], 3 * count});
    for (int component = 0; component < 3; ++component) {
      if (sample.is_past_target(component, output[component])) {
        std::fill_n(&jacobian[errors.size() * count], count, 0);
      }
      errors.push_back(sample.error(component, output[component]));
    }
  }

  if (settings_.form == KalmanForm::joint) {
    const bool split = network_.product == Product::split_sandwich;
    if (split) to_smooth_form(network_, jacobian);
    update(groups_.front(), jacobian, errors);
    if (split) from_smooth_form(network_);
  } else {
    for (int component = 0; component < 3; ++component) {
      std::vector<float> own_jacobian;
      std::vector<float> own_errors;
      for (size_t row = component; row < errors.size(); row += 3) {
        own_errors.push_back(errors[row]);
        for (const int parameter : groups_[component].parameters) {
          own_jacobian.push_back(jacobian[row * count + parameter]);
        }
      }
      update(groups_[component], own_jacobian, own_errors);
    }
  }
  keep_regular(network_);
}

// With S = R + Hᵀ P H = L Lᵀ and B = P H L⁻ᵀ, the gain is B L⁻¹ and P loses B Bᵀ. In this form P
// stays exactly symmetric, and its update costs half as much.
void KalmanFilter::update(Group& group, std::span<const float> jacobian,
                          std::span<const float> errors) {
  using Eigen::Lower;
  using Eigen::MatrixXf;
  const Eigen::Index count = std::ssize(group.parameters);
  const Eigen::Map<const MatrixXf> h(jacobian.data(), count, std::ssize(errors));
  Eigen::Map<MatrixXf> p(group.covariance.data(), count, count);

  MatrixXf b = p.selfadjointView<Lower>() * h;
  MatrixXf s = h.transpose() * b;
  const auto error = Eigen::VectorXf::Map(errors.data(), std::ssize(errors));
  s.diagonal().array() +=
      settings_.measurement_noise + settings_.caution * error.array().square().mean();
  const Eigen::LLT<MatrixXf> factors(s);
  factors.matrixU().solveInPlace<Eigen::OnTheRight>(b);
  const Eigen::VectorXf change = b * factors.matrixL().solve(error);
  if (factors.info() != Eigen::Success || !change.allFinite()) {
    restart(group);
    return;
  }
  for (Eigen::Index at = 0; at < count; ++at) {
    network_.parameters[group.parameters[at]] += settings_.rate * change[at];
  }
  p.selfadjointView<Lower>().rankUpdate(b, -1);
  p.diagonal().array() += settings_.process_noise;
}

}  // namespace quatlight
