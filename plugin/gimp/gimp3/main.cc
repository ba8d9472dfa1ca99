// Registers and runs the procedures in GIMP 3.
#include <libgimp/gimp.h>

#include "plugin/common/message.h"
#include "plugin/gimp/procedures.h"

namespace quatlight {
namespace {

constexpr GParamFlags kFlags = G_PARAM_READWRITE;

// Ranges and choices are checked when the procedure runs. Were they declared here, a script
// that broke them would get a warning, the default in their place, and a successful status.
void add_argument(GimpProcedure* procedure, const Parameter& parameter) {
  const char* name = parameter.name;
  const char* label = _(parameter.label);
  const std::string description = describe(parameter);
  const char* help = description.c_str();
  std::visit(Overloaded{
                 [&](bool flag) {
                   gimp_procedure_add_boolean_argument(procedure, name, label, help, flag, kFlags);
                 },
                 [&](double number) {
                   gimp_procedure_add_double_argument(procedure, name, label, help, -G_MAXDOUBLE,
                                                      G_MAXDOUBLE, number, kFlags);
                 },
                 [&](const std::string& text) {
                   gimp_procedure_add_string_argument(procedure, name, label, help, text.c_str(),
                                                      kFlags);
                 },
                 [&](Drawable /*none*/) {
                   gimp_procedure_add_layer_argument(procedure, name, label, help, TRUE, kFlags);
                 },
             },
             parameter.default_value);
}

void add_result(GimpProcedure* procedure, const Parameter& result) {
  if (std::holds_alternative<bool>(result.default_value)) {
    gimp_procedure_add_boolean_return_value(procedure, result.name, _(result.label), _(result.help),
                                            FALSE, kFlags);
  } else {
    gimp_procedure_add_string_return_value(procedure, result.name, _(result.label), _(result.help),
                                           "", kFlags);
  }
}

Value from_gvalue(const GValue* value) {
  if (G_VALUE_HOLDS_BOOLEAN(value)) return g_value_get_boolean(value) != 0;
  if (G_VALUE_HOLDS_DOUBLE(value)) return g_value_get_double(value);
  if (G_VALUE_HOLDS_OBJECT(value)) {
    return Drawable{gimp_item_get_id(static_cast<GimpItem*>(g_value_get_object(value)))};
  }
  const char* text = g_value_get_string(value);
  return std::string(text != nullptr ? text : "");
}

// Layers are left out: their numbers mean nothing in another session.
void to_gvalue(const Value& from, GValue* value) {
  std::visit(Overloaded{[&](bool flag) { g_value_set_boolean(value, flag); },
                        [&](double number) { g_value_set_double(value, number); },
                        [&](const std::string& text) { g_value_set_string(value, text.c_str()); },
                        [&](Drawable /*layer*/) { g_value_reset(value); }},
             from);
}

GimpValueArray* call(GimpProcedure* registered, GimpRunMode run_mode, Drawable drawable,
                     GimpProcedureConfig* config) {
  const Procedure& procedure = procedure_named(gimp_procedure_get_name(registered));
  Call call{{}, drawable, procedure.opens_dialog(run_mode)};
  for (const Parameter& parameter : procedure.parameters) {
    g_auto(GValue) value = G_VALUE_INIT;
    g_object_get_property(G_OBJECT(config), parameter.name, &value);
    call.arguments.set(parameter, from_gvalue(&value));
  }

  gegl_init(nullptr, nullptr);
  gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_PLUGIN);
  Arguments results(procedure.results);
  try {
    procedure.run(call, results);
  } catch (const Cancelled&) {
    return gimp_procedure_new_return_values(registered, GIMP_PDB_CANCEL, nullptr);
  } catch (const std::exception& error) {
    return gimp_procedure_new_return_values(
        registered, GIMP_PDB_EXECUTION_ERROR,
        g_error_new_literal(GIMP_PLUG_IN_ERROR, 0, cause_of(error).c_str()));
  }

  for (const Parameter& parameter : procedure.parameters) {
    g_auto(GValue) value = G_VALUE_INIT;
    g_object_get_property(G_OBJECT(config), parameter.name, &value);
    to_gvalue(call.arguments.value(parameter), &value);
    g_object_set_property(G_OBJECT(config), parameter.name, &value);
  }
  GimpValueArray* returned =
      gimp_procedure_new_return_values(registered, GIMP_PDB_SUCCESS, nullptr);
  int index = 0;
  for (const Parameter& result : procedure.results) {
    to_gvalue(results.value(result), gimp_value_array_index(returned, ++index));
  }
  return returned;
}

GimpValueArray* run_on_drawables(GimpProcedure* procedure, GimpRunMode run_mode,
                                 GimpImage* /*image*/, GimpDrawable** drawables,
                                 GimpProcedureConfig* config, void* /*data*/) {
  const bool one = gimp_core_object_array_get_length(reinterpret_cast<GObject**>(drawables)) == 1;
  return call(procedure, run_mode,
              one ? Drawable{gimp_item_get_id(GIMP_ITEM(drawables[0]))} : Drawable{}, config);
}

GimpValueArray* run_without_image(GimpProcedure* procedure, GimpProcedureConfig* config,
                                  void* /*data*/) {
  GimpRunMode run_mode = GIMP_RUN_NONINTERACTIVE;
  g_object_get(config, "run-mode", &run_mode, nullptr);
  return call(procedure, run_mode, {}, config);
}

GimpProcedure* create_procedure(GimpPlugIn* plug_in, const char* name) {
  const Procedure& procedure = procedure_named(name);
  GimpProcedure* created = nullptr;
  if (procedure.takes_drawable) {
    created = gimp_image_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run_on_drawables,
                                       nullptr, nullptr);
    gimp_procedure_set_image_types(created, kImageTypes);
    gimp_procedure_set_sensitivity_mask(created, GIMP_PROCEDURE_SENSITIVE_DRAWABLE);
  } else {
    created = gimp_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run_without_image,
                                 nullptr, nullptr);
    gimp_procedure_add_enum_argument(created, "run-mode", _("Run mode"), _("The run mode"),
                                     GIMP_TYPE_RUN_MODE, GIMP_RUN_NONINTERACTIVE, kFlags);
    gimp_procedure_set_sensitivity_mask(created, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  }
  gimp_procedure_set_menu_label(created, _(procedure.menu_label));
  gimp_procedure_add_menu_path(created, kMenuPath);
  gimp_procedure_set_documentation(created, _(procedure.help), nullptr, name);
  gimp_procedure_set_attribution(created, kAuthors, kAuthors, kYear);
  for (const Parameter& parameter : procedure.parameters) add_argument(created, parameter);
  for (const Parameter& result : procedure.results) add_result(created, result);
  return created;
}

void init_class(void* type_class, void* /*data*/) {
  find_translations();
  GimpPlugInClass* plug_in = GIMP_PLUG_IN_CLASS(type_class);
  plug_in->create_procedure = create_procedure;
  plug_in->query_procedures = [](GimpPlugIn*) {
    GList* names = nullptr;
    for (const Procedure& procedure : procedures()) {
      names = g_list_append(names, g_strdup(procedure.name));
    }
    return names;
  };
  // The strings are translated before GIMP sees them; it need not look for a catalogue.
  plug_in->set_i18n = [](GimpPlugIn*, const char*, char**, char**) -> gboolean { return FALSE; };
}

GType plug_in_type() {
  return g_type_register_static_simple(GIMP_TYPE_PLUG_IN, "QuatlightPlugIn",
                                       sizeof(GimpPlugInClass), init_class, sizeof(GimpPlugIn),
                                       nullptr, {});
}

}  // namespace
}  // namespace quatlight

GIMP_MAIN(quatlight::plug_in_type())
