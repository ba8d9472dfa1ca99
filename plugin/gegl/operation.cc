// GEGL's callbacks. They run inside GIMP, beside the user's unsaved work: no exception leaves them.
#include "plugin/gegl/operation.h"

#include <gegl-plugin.h>

#include "plugin/common/message.h"
#include "plugin/gegl/properties.h"

namespace quatlight {
namespace {

struct Operation {
  GeglOperationFilter parent;
  Filter* filter;
};

GObjectClass* parent_class = nullptr;

Filter& filter_of(void* operation) { return *static_cast<Operation*>(operation)->filter; }

template <typename Action>
void guarded(const Action& action) noexcept {
  try {
    action();
  } catch (const std::exception& error) {
    g_warning("%s: %s", kOperationName, cause_of(error).c_str());
  }
}

// GIMP crops a filter's input to the selection, but only in some states: not in the copy of the
// image that it exports, for one. The exposure depends on all that the operation sees, so it would
// change. That crop is a node of this filter's own, and the selection is applied again afterwards;
// turning it off makes every state see the whole layer.
void see_past_gimps_selection(GeglOperation* operation) {
  GeglNode* graph = gegl_node_get_parent(operation->node);
  GeglNode* source = gegl_operation_get_source_node(operation, "input");
  if (graph == nullptr || source == nullptr) return;
  const bool in_gimp =
      g_object_get_data(G_OBJECT(graph), "gimp-gegl-node-underlying-operation") == operation->node;
  if (in_gimp && g_strcmp0(gegl_node_get_operation(source), "gegl:crop") == 0) {
    gegl_node_set_passthrough(source, TRUE);
  }
}

// The result keeps the input's format, and so its profile; but it needs more than a palette.
void prepare(GeglOperation* operation) {
  guarded([&] {
    const Babl* source_format = gegl_operation_get_source_format(operation, "input");
    const Babl* format = source_format != nullptr ? source_format : babl_format("R'G'B'A float");
    gegl_operation_set_format(operation, "input", format);
    gegl_operation_set_format(
        operation, "output", babl_format_is_palette(format) ? working_format(format).babl : format);
    if (const GeglRectangle* box = gegl_operation_source_get_bounding_box(operation, "input")) {
      filter_of(operation).set_input(
          {gegl_operation_get_source_node(operation, "input"), *box, format});
    }
  });
}

GeglRectangle get_required_for_output(GeglOperation* operation, const char* /*pad*/,
                                      const GeglRectangle* area) {
  GeglRectangle required = *area;
  guarded([&] { required = filter_of(operation).required_input(*area); });
  return required;
}

GeglRectangle get_invalidated_by_change(GeglOperation* operation, const char* /*pad*/,
                                        const GeglRectangle* area) {
  see_past_gimps_selection(operation);
  GeglRectangle changed = filter_of(operation).input_changed();
  gegl_rectangle_bounding_box(&changed, &changed, area);
  return changed;
}

// This replaces the filter class's splitting over threads: the enhancer cuts better tiles.
gboolean process(GeglOperation* operation, GeglOperationContext* context, const char* pad,
                 const GeglRectangle* area, int /*level*/) {
  GObject* input = gegl_operation_context_get_object(context, "input");
  bool rendered = false;
  guarded([&] {
    rendered = filter_of(operation).render(
        GEGL_BUFFER(input), *area, [&] { return gegl_operation_context_get_target(context, pad); });
  });
  if (!rendered) gegl_operation_context_set_object(context, pad, input);
  return TRUE;
}

void get_property(GObject* object, guint id, GValue* value, GParamSpec* /*spec*/) {
  guarded([&] {
    filter_of(object).with_settings(
        [&](FilterSettings& settings) { read_property(settings, id, value); });
  });
}

void set_property(GObject* object, guint id, const GValue* value, GParamSpec* /*spec*/) {
  guarded([&] {
    filter_of(object).with_settings(
        [&](FilterSettings& settings) { write_property(settings, id, value); });
  });
  notify_dependent_properties(object, id);
}

void init_instance(GTypeInstance* instance, void* /*type_class*/) {
  reinterpret_cast<Operation*>(instance)->filter = new Filter;
}

void finalize(GObject* object) {
  delete &filter_of(object);
  parent_class->finalize(object);
}

void init_class(void* type_class, void* /*data*/) {
  parent_class = G_OBJECT_CLASS(g_type_class_peek_parent(type_class));
  GObjectClass* object_class = G_OBJECT_CLASS(type_class);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;
  install_properties(object_class);

  GeglOperationClass* operation_class = GEGL_OPERATION_CLASS(type_class);
  operation_class->prepare = prepare;
  operation_class->get_required_for_output = get_required_for_output;
  operation_class->get_invalidated_by_change = get_invalidated_by_change;
  operation_class->process = process;
  // No "op-version" key: GIMP discards saved filters whenever that changes.
  gegl_operation_class_set_keys(operation_class, "name", kOperationName, "title",
                                _(kOperationTitle), "categories", "enhance:light", "description",
                                _(kOperationHelp), nullptr);
}

}  // namespace

void register_operation(GTypeModule* module) {
  GTypeInfo info{};
  info.class_size = sizeof(GeglOperationFilterClass);
  info.class_init = init_class;
  info.instance_size = sizeof(Operation);
  info.instance_init = init_instance;
  g_type_module_register_type(module, GEGL_TYPE_OPERATION_FILTER, "QuatlightEnhance", &info, {});
}

}  // namespace quatlight
