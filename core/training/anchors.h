// A few photos cover few colours and exposures, and elsewhere a fitted network does anything at
// all: it ruins a lamp, or a well-lit photo. Made-up pixels hold it down there.
#pragma once

#include "core/training/tone_samples.h"

namespace quatlight {

// Adds `count` pixels of any colour and lift, each with the correction of the real pixels nearest
// in colour. For a model with stages.
void add_anchors(ToneSamples& samples, int count, Random& random);

}  // namespace quatlight
