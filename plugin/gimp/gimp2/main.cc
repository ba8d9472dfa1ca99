// Registers and runs the procedures in GIMP 2.10.
#include <libgimp/gimp.h>

#include <deque>
#include <span>

#include "plugin/common/message.h"
#include "plugin/gimp/procedures.h"

namespace quatlight {
namespace {

// libgimp takes `char*`, and reads results after run() has returned.
char* lasting(std::string text) {
  static std::deque<std::string> texts;
  return texts.emplace_back(std::move(text)).data();
}

GimpParam to_param(const Value& value) {
  return std::visit(Overloaded{
                        [](bool flag) {
                          return GimpParam{GIMP_PDB_INT32, {.d_int32 = flag ? 1 : 0}};
                        },
                        [](double number) {
                          return GimpParam{GIMP_PDB_FLOAT, {.d_float = number}};
                        },
                        [](const std::string& text) {
                          return GimpParam{GIMP_PDB_STRING, {.d_string = lasting(text)}};
                        },
                        [](Drawable layer) {
                          return GimpParam{GIMP_PDB_LAYER, {.d_layer = layer.id}};
                        },
                    },
                    value);
}

Value from_param(const GimpParam& param) {
  if (param.type == GIMP_PDB_INT32) return param.data.d_int32 != 0;
  if (param.type == GIMP_PDB_FLOAT) return param.data.d_float;
  if (param.type == GIMP_PDB_LAYER) return Drawable{param.data.d_layer};
  return std::string(param.data.d_string != nullptr ? param.data.d_string : "");
}

GimpParamDef definition(GimpPDBArgType type, const char* name, const std::string& help) {
  return {type, lasting(name), lasting(help)};
}

void define(const std::vector<Parameter>& parameters, std::vector<GimpParamDef>& definitions) {
  for (const Parameter& parameter : parameters) {
    definitions.push_back(
        definition(to_param(parameter.default_value).type, parameter.name, describe(parameter)));
  }
}

void query() {
  find_translations();
  for (const Procedure& procedure : procedures()) {
    std::vector<GimpParamDef> parameters = {
        definition(GIMP_PDB_INT32, "run-mode",
                   "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1) }")};
    if (procedure.takes_drawable) {
      parameters.push_back(definition(GIMP_PDB_IMAGE, "image", _("The image")));
      parameters.push_back(definition(GIMP_PDB_DRAWABLE, "drawable", _("What to enhance")));
    }
    define(procedure.parameters, parameters);
    std::vector<GimpParamDef> results;
    define(procedure.results, results);
    gimp_install_procedure(procedure.name, _(procedure.help), _(procedure.help), kAuthors, kAuthors,
                           kYear, _(procedure.menu_label),
                           procedure.takes_drawable ? kImageTypes : nullptr, GIMP_PLUGIN,
                           static_cast<int>(parameters.size()), static_cast<int>(results.size()),
                           parameters.data(), results.data());
    gimp_plugin_menu_register(procedure.name, kMenuPath);
  }
}

// GIMP keeps these for the session, one entry for each argument.
std::string storage_key(const Procedure& procedure, const Parameter& parameter) {
  return message("{}-{}", procedure.name, parameter.name);
}

void remember(const Procedure& procedure, const Arguments& arguments) {
  for (const Parameter& parameter : procedure.parameters) {
    const std::string key = storage_key(procedure, parameter);
    std::visit(
        Overloaded{[&](const std::string& text) {
                     gimp_set_data(key.c_str(), text.c_str(), text.size() + 1);
                   },
                   [&](const auto& plain) { gimp_set_data(key.c_str(), &plain, sizeof plain); }},
        arguments.value(parameter));
  }
}

void recall(const Procedure& procedure, Arguments& arguments) {
  for (const Parameter& parameter : procedure.parameters) {
    const std::string key = storage_key(procedure, parameter);
    std::string bytes(gimp_get_data_size(key.c_str()), '\0');
    if (bytes.empty()) continue;
    gimp_get_data(key.c_str(), bytes.data());
    Value value = parameter.default_value;
    std::visit(Overloaded{[&](std::string& text) { text = bytes.substr(0, bytes.find('\0')); },
                          [&](auto& plain) {
                            std::copy_n(bytes.data(), std::min(bytes.size(), sizeof plain),
                                        reinterpret_cast<char*>(&plain));
                          }},
               value);
    arguments.set(parameter, value);
  }
}

Arguments call(const Procedure& procedure, std::span<const GimpParam> params) {
  const auto run_mode = static_cast<GimpRunMode>(params[0].data.d_int32);
  Call call{Arguments(procedure.parameters), {}, procedure.opens_dialog(run_mode)};
  if (procedure.takes_drawable) call.drawable = {params[2].data.d_drawable};
  if (run_mode == GIMP_RUN_NONINTERACTIVE) {
    // Arguments left off the end keep their defaults.
    const std::span given = params.subspan(procedure.takes_drawable ? 3 : 1);
    for (size_t index = 0; index < std::min(given.size(), procedure.parameters.size()); ++index) {
      call.arguments.set(procedure.parameters[index], from_param(given[index]));
    }
  } else {
    recall(procedure, call.arguments);
  }
  Arguments results(procedure.results);
  procedure.run(call, results);
  if (call.interactive) remember(procedure, call.arguments);
  if (run_mode != GIMP_RUN_NONINTERACTIVE) gimp_displays_flush();
  return results;
}

void run(const char* name, int count, const GimpParam* params, int* result_count,
         GimpParam** results) {
  static std::vector<GimpParam> returned = {{GIMP_PDB_STATUS, {.d_status = GIMP_PDB_SUCCESS}}};
  find_translations();
  gegl_init(nullptr, nullptr);
  gimp_plugin_enable_precision();
  gimp_plugin_set_pdb_error_handler(GIMP_PDB_ERROR_HANDLER_PLUGIN);
  try {
    const Procedure& procedure = procedure_named(name);
    const Arguments values = call(procedure, {params, static_cast<size_t>(count)});
    for (const Parameter& result : procedure.results) {
      returned.push_back(to_param(values.value(result)));
    }
  } catch (const Cancelled&) {
    returned[0].data.d_status = GIMP_PDB_CANCEL;
  } catch (const std::exception& error) {
    returned[0].data.d_status = GIMP_PDB_EXECUTION_ERROR;
    returned.push_back(to_param(cause_of(error)));
  }
  *result_count = static_cast<int>(returned.size());
  *results = returned.data();
}

}  // namespace
}  // namespace quatlight

const GimpPlugInInfo PLUG_IN_INFO = {nullptr, nullptr, quatlight::query, quatlight::run};

MAIN()
