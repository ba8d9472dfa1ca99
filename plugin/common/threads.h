// Real threads for the core, from GLib's shared pool.
#pragma once

#include "core/base/parallel.h"

namespace quatlight {

// The processors that this process may run on.
int processor_count();

// Runs on the calling thread and `threads - 1` others. Calls may nest and overlap.
ParallelFor threaded_for(int threads = processor_count());

}  // namespace quatlight
