// What retraining keeps of one pair of photos: a megabyte or so, however large they are.
#pragma once

#include <string>
#include <vector>

#include "core/inference/survey.h"
#include "core/model/model.h"

namespace quatlight {

// A part of both photos, at full resolution.
struct Crop {
  Rect area;
  Rect surroundings;  // `area` and the margin that the networks look at
  Image dark;         // of the surroundings
  Image good;         // of the area, clipped as the reduced copies are
};

struct Example {
  std::string name;         // for the user; examples made from one photo share it
  Survey survey;            // of the dark photo
  Image dark;               // reduced
  Image good;               // reduced
  std::vector<Crop> crops;  // in at least two quarters of the photo
};

// The quarter that holds the area's centre: 0 to 3, in reading order.
int quarter_of(const Rect& area, Size photo);

// `photo_count` is how many pairs or photos the whole run has: the more, the less is kept of each.
// Throws Error for a pair that cannot be learnt from. The message gives the reason (sizes, scenes,
// alignment or order), and leaves the name to the caller.
Example example_from_pair(std::string name, const PixelSource& dark, const PixelSource& good,
                          int photo_count, const ParallelFor& parallel_for = serial_for);

// Darkens a well-lit photo in several ways: as cameras do, or by x0.2 if `start` has no stages.
// Give each photo its own seed. Throws Error, as above, for one that is too small or too dark.
std::vector<Example> examples_from_photo(const std::string& name, const PixelSource& good,
                                         const Model& start, int photo_count, uint64_t seed,
                                         const ParallelFor& parallel_for = serial_for);

}  // namespace quatlight
