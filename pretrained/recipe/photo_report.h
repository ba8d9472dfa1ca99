// Scores a model, whole, on the validation photos.
#pragma once

#include "core/model/model.h"
#include "pretrained/recipe/photo_data.h"

namespace quatlight::recipe {

void print_validation_scores(const Model& model, const PhotoSet& validation,
                             const ParallelFor& parallel_for);

}  // namespace quatlight::recipe
