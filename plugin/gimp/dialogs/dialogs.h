// The three dialogs, for GTK 2 and GTK 3 alike. Each starts from the arguments, leaves the user's
// choices in them, and returns false if the user backed out.
#pragma once

#include "plugin/gimp/arguments.h"

namespace quatlight {

// Applying the filter is the caller's step.
bool run_filter_dialog(Arguments& arguments, Drawable drawable);

// True once a batch has run.
bool run_batch_dialog(Arguments& arguments);

// True once a model is saved under the `name` argument. `dark_layer`, if it exists, is offered
// first.
bool run_training_dialog(Arguments& arguments, Drawable dark_layer);

}  // namespace quatlight
