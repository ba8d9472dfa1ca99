// A few photos cover few colours and exposures, and elsewhere a fitted network does anything at
// all: it ruins a lamp, or a well-lit photo. Made-up pixels hold it down there.
#pragma once

#include "core/training/tone_samples.h"

namespace quatlight {

// Adds a twentieth as many pixels again. With stages they have any colour and lift, and the
// correction of the real pixels nearest in colour. Without, they are brighter than the real ones,
// and burn out as under a plain gain.
void add_anchors(ToneSamples& samples, bool has_stages, Random& random);

}  // namespace quatlight
