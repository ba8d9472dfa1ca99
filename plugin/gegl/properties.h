// The operation's properties. Saved filters hold their names and types: add, but never change.
#pragma once

#include <glib-object.h>

#include "plugin/gegl/filter.h"

namespace quatlight {

void install_properties(GObjectClass* object_class);

void read_property(FilterSettings& settings, guint id, GValue* value);
void write_property(FilterSettings& settings, guint id, const GValue* value);

// Tells the host's editor of the properties that follow from the one just written.
void notify_dependent_properties(GObject* operation, guint id);

}  // namespace quatlight
