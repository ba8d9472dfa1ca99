#include "plugin/gegl/properties.h"

#include <gegl-plugin.h>

#include "plugin/common/option_table.h"

namespace quatlight {
namespace {

enum Property : guint { kMode = 1, kModel, kStrength, kDenoise, kModelCopy, kModelState, kError };
enum ModelState { kDenoises, kBrightensOnly, kUnusable };

constexpr const char* kModelStateName = "model-state";
constexpr const char* kErrorName = "error";
// GIMP's editor shows only writable properties, so the two that merely report are writable too.
constexpr GParamFlags kFlags = G_PARAM_READWRITE;

GType register_mode_type() {
  static std::array<GEnumValue, kModes.size() + 1> values{};
  std::ranges::transform(kModes, values.begin(), [](const ModeChoice& choice) {
    return GEnumValue{static_cast<int>(choice.mode), _(choice.label), choice.nick};
  });
  return g_enum_register_static("QuatlightMode", values.data());
}

GType register_state_type() {
  static constexpr std::array<GEnumValue, 4> kValues = {{
      {kDenoises, "denoises", "denoises"},
      {kBrightensOnly, "brightens-only", "brightens-only"},
      {kUnusable, "unusable", "unusable"},
  }};
  return g_enum_register_static("QuatlightModelState", kValues.data());
}

GParamSpec* slider(const NumberOption& option) {
  GParamSpec* spec = gegl_param_spec_double(option.name, _(option.label), _(option.help),
                                            option.minimum, option.maximum, option.default_value,
                                            option.minimum, option.maximum, 1, kFlags);
  gegl_param_spec_double_set_steps(GEGL_PARAM_SPEC_DOUBLE(spec), 0.01, 0.1);
  gegl_param_spec_double_set_digits(GEGL_PARAM_SPEC_DOUBLE(spec), 2);
  return spec;
}

GParamSpec* with_key(GParamSpec* spec, const char* key, const char* value) {
  gegl_param_spec_set_property_key(spec, key, value);
  return spec;
}

GParamSpec* hidden(GParamSpec* spec) { return with_key(spec, "visible", "0"); }

std::string text_of(const GValue* value) {
  const char* text = g_value_get_string(value);
  return text != nullptr ? text : "";
}

}  // namespace

void install_properties(GObjectClass* object_class) {
  const auto install = [&](Property id, GParamSpec* spec) {
    g_object_class_install_property(object_class, id, spec);
  };
  install(kMode,
          gegl_param_spec_enum(kModeOption.name, _(kModeOption.label), _(kModeOption.help),
                               register_mode_type(), static_cast<int>(Options{}.mode), kFlags));
  // Not a file path: on GIMP 3.0.4 scripts could set neither that nor the next property.
  install(kModel, g_param_spec_string(kModelOption.name, _(kModelOption.label),
                                      _(kModelOption.help), kDefaultModel, kFlags));
  install(kStrength, slider(kStrengthOption));
  install(kDenoise, with_key(slider(kDenoiseOption), "sensitive", "model-state {denoises}"));
  install(kModelCopy,
          hidden(g_param_spec_string("model-copy", _("Model copy"),
                                     _("A copy of your model, saved with the filter; it is filled "
                                       "in for you"),
                                     "", kFlags)));
  install(kModelState, hidden(gegl_param_spec_enum(kModelStateName, _("Model state"),
                                                   _("Reports what the model can do"),
                                                   register_state_type(), kDenoises, kFlags)));
  GParamSpec* error = g_param_spec_string(kErrorName, _("The model cannot be used"),
                                          _("Reports why the model cannot be used"), "", kFlags);
  install(kError, with_key(with_key(error, "error", "true"), "visible", "model-state {unusable}"));
}

void read_property(FilterSettings& settings, guint id, GValue* value) {
  ChosenModel& chosen = settings.model;
  switch (id) {
    case kMode:
      return g_value_set_enum(value, static_cast<int>(settings.options.mode));
    case kModel:
      return g_value_set_string(value, chosen.name().c_str());
    case kStrength:
      return g_value_set_double(value, settings.options.strength);
    case kDenoise:
      return g_value_set_double(value, settings.options.denoise);
    case kModelCopy:
      return g_value_set_string(value, chosen.copy().c_str());
    case kModelState:
      if (!chosen.model()) return g_value_set_enum(value, kUnusable);
      return g_value_set_enum(value, chosen.model()->stages ? kDenoises : kBrightensOnly);
    default:
      return g_value_set_string(value, chosen.error().c_str());
  }
}

void write_property(FilterSettings& settings, guint id, const GValue* value) {
  Options& options = settings.options;
  if (id == kMode) options.mode = static_cast<Mode>(g_value_get_enum(value));
  if (id == kModel) settings.model.choose(text_of(value));
  if (id == kStrength) options.strength = static_cast<float>(g_value_get_double(value));
  if (id == kDenoise) options.denoise = static_cast<float>(g_value_get_double(value));
  if (id == kModelCopy) settings.model.set_copy(text_of(value));
}

// The copy is left out: GIMP's editor would remember it, and give a stale model to new filters.
void notify_dependent_properties(GObject* operation, guint id) {
  if (id != kModel && id != kModelCopy) return;
  g_object_notify(operation, kModelStateName);
  g_object_notify(operation, kErrorName);
}

}  // namespace quatlight
