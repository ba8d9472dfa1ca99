// What a model must satisfy before it is rendered or saved. Files come from strangers, so the
// limits also bound the time and memory that a model can make a render take.
#pragma once

#include "core/model/model.h"

namespace quatlight {

// Multiply-adds for each pixel of the input.
double work_per_pixel(const Network& network);

// Each throws Error, naming the network at fault.
void check_model_layers(const Model& model);  // reads no parameters
void check_model(const Model& model);         // the layers, then the parameters

// Calls `visit(name, network)` for each network of a const or mutable model, in a fixed order.
template <typename AnyModel, typename Visit>
void for_each_network(AnyModel& model, const Visit& visit) {
  if (model.stages) {
    visit("light", model.stages->light);
    visit("noise", model.stages->noise);
  }
  visit("rgb", model.rgb);
  visit("hsv", model.hsv);
}

}  // namespace quatlight
