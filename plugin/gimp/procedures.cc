#include "plugin/gimp/procedures.h"

#include "plugin/common/message.h"
#include "plugin/common/model_store.h"
#include "plugin/gegl/operation.h"
#include "plugin/gimp/dialogs/dialogs.h"
#include "plugin/gimp/host.h"
#include "plugin/gimp/parameters.h"

namespace quatlight {
namespace {

constexpr OptionText kSummaryResult = {"summary", N_("Summary"), N_("What was done, in one line")};
constexpr OptionText kImprovedResult = {
    "improved", N_("Improved"), N_("Whether the new model beats the one that it started from")};

void print_problem(const std::string& line) { g_printerr("quatlight: %s\n", line.c_str()); }

void give_summary(const std::string& summary, Arguments& results) {
  g_print("quatlight: %s\n", summary.c_str());
  results.set(kSummaryResult, summary);
}

void run_filter(Call& call, Arguments& /*results*/) {
  if (!exists(call.drawable)) fail(_("choose one layer, mask or channel"));
  if (is_locked(call.drawable)) fail(_("{}: its pixels are locked"), name_of(call.drawable));
  if (!is_selected_anywhere(call.drawable)) {
    fail(_("{}: the selection lies outside it"), name_of(call.drawable));
  }
  if (call.interactive && !run_filter_dialog(call.arguments, call.drawable)) throw Cancelled();
  apply_filter(call.drawable, call.arguments.text(kModelOption), filter_options(call.arguments));
}

void run_batch(Call& call, Arguments& results) {
  if (call.interactive) {
    if (!run_batch_dialog(call.arguments)) throw Cancelled();
    return;
  }
  BatchObserver observer;
  observer.file_done = [](const FileReport& report) {
    if (report.outcome == Outcome::failed) print_problem(report.message);
  };
  observer.keep_going = [](const BatchProgress& progress) {
    gimp_progress_update(progress.fraction);
    return true;
  };
  gimp_progress_init(_(kOperationTitle));
  const BatchSummary summary = enhance_into_folder({path_argument(call.arguments, kInputOption)},
                                                   path_argument(call.arguments, kOutputOption),
                                                   batch_settings(call.arguments), observer);
  if (!summary.failures.empty()) {
    fail(_("{}; the first: {}"), summary.text(), summary.failures.front());
  }
  give_summary(summary.text(), results);
}

// So that a name is refused before the work, not after it.
void check_can_save(const std::filesystem::path& path, Overwrite overwrite) {
  make_folder(path.parent_path());
  const AtomicFile discarded(path, overwrite);
}

void run_training(Call& call, Arguments& results) {
  if (call.interactive) {
    if (!run_training_dialog(call.arguments, Drawable{})) throw Cancelled();
    return;
  }
  const Arguments& arguments = call.arguments;
  const Overwrite overwrite = arguments.flag(kReplaceOption) ? Overwrite::yes : Overwrite::no;
  const std::filesystem::path path = user_model_path(arguments.text(kNameOption));
  check_can_save(path, overwrite);

  TrainingObserver observer;
  observer.left_out = print_problem;
  observer.keep_going = [](const TrainingProgress& progress) {
    gimp_progress_update(progress.fraction);
    return true;
  };
  gimp_progress_init(_("Training"));
  const RetrainResult result =
      train_model(training_source(arguments), arguments.text(kStartOption),
                  training_settings(arguments), observer, threaded_for(thread_count()));
  save_model(result.model, path, overwrite);
  give_summary(describe_result(result), results);
  results.set(kImprovedResult, result.improved);
}

}  // namespace

const std::vector<Procedure>& procedures() {
  const Parameter summary(kSummaryResult, std::string());
  static const std::vector<Procedure> table = {
      {"plug-in-quatlight",
       N_("_Brighten Low Light…"),
       kOperationHelp,
       true,
       filter_parameters(),
       {},
       run_filter},
      {"plug-in-quatlight-batch",
       N_("Brighten Low Light (Batch)…"),
       N_("Brighten a folder of dark photos"),
       false,
       batch_parameters(),
       {summary},
       run_batch},
      {"plug-in-quatlight-train",
       N_("Train _Low Light Model…"),
       N_("Teach the low light filter your own look or camera"),
       false,
       training_parameters(),
       {summary, {kImprovedResult, false}},
       run_training},
  };
  return table;
}

const Procedure& procedure_named(std::string_view name) {
  return *std::ranges::find(procedures(), name, &Procedure::name);
}

std::string describe(const Parameter& parameter) {
  std::string limits;
  for (const Choice& choice : parameter.choices) {
    limits += message("{}\"{}\"", limits.empty() ? "" : ", ", choice.nick);
  }
  if (std::holds_alternative<double>(parameter.default_value)) {
    limits = message(_("{:g} to {:g}"), parameter.minimum, parameter.maximum);
  }
  return limits.empty() ? _(parameter.help) : message("{} ({})", _(parameter.help), limits);
}

}  // namespace quatlight
