#include "plugin/cli/commands.h"

#include "core/metrics/metrics.h"
#include "plugin/cli/terminal.h"
#include "plugin/common/message.h"
#include "plugin/common/model_store.h"
#include "plugin/files/formats.h"
#include "plugin/files/load.h"

namespace quatlight {
namespace fs = std::filesystem;
namespace {

void check_usage(const std::function<void()>& check) try { check(); } catch (const Error& error) {
  throw UsageError(error.what());
}

bool writes_folder(const std::vector<fs::path>& inputs, const fs::path& output) {
  std::error_code ignored;
  if (!output.has_extension() || fs::is_directory(output, ignored)) return true;
  if (inputs.size() == 1 && !fs::is_directory(inputs[0], ignored)) return false;
  if (format_by_extension(output) == nullptr) return true;
  throw UsageError(message(_("{}: several photos need a folder as output"), shown(output)));
}

}  // namespace

ExitCode run_enhance(const EnhanceArguments& arguments) {
  BatchSettings settings = arguments.settings;
  settings.overwrite = arguments.overwrite ? Overwrite::yes : Overwrite::no;
  const std::vector<fs::path> inputs(arguments.inputs.begin(), arguments.inputs.end());
  const bool folder = writes_folder(inputs, arguments.output);
  check_usage([&] {
    settings.options.mode = parse_mode(arguments.mode);
    check_settings(settings);
    if (!folder) format_of_output(arguments.output, settings.format);
  });
  settings.model = load_model(arguments.model).model;

  Terminal terminal(arguments.quiet);
  BatchObserver observer;
  observer.file_done = [&](const FileReport& report) {
    if (report.outcome == Outcome::failed) {
      terminal.complain(report.message);
    } else if (report.outcome == Outcome::ignored) {
      terminal.note(report.message);
    } else if (report.outcome == Outcome::skipped && !folder) {
      terminal.note(message(_("{}; --overwrite replaces it"), report.message));
    }
  };
  observer.keep_going = [&](const BatchProgress& progress) {
    return terminal.show_progress(progress.fraction, progress.text());
  };
  const BatchSummary summary =
      folder ? enhance_into_folder(inputs, arguments.output, settings, observer)
             : enhance_into_file(inputs[0], arguments.output, settings, observer);
  if (folder) terminal.conclude(summary.text());
  return summary.succeeded() ? ExitCode::success : ExitCode::failure;
}

ExitCode run_train(const TrainArguments& arguments) {
  fs::path output = arguments.output;
  check_usage([&] {
    check_range(kMinutesOption, arguments.minutes);
    if (output.empty()) output = user_model_path(arguments.name);
  });
  if (arguments.output.empty()) make_folder(user_model_folder());
  const Overwrite overwrite = arguments.overwrite ? Overwrite::yes : Overwrite::no;
  try {
    // Find out now, not after minutes of training, if the model cannot be saved.
    const AtomicFile trial(output, overwrite);
  } catch (const AlreadyExists& error) {
    fail(_("{}; --overwrite replaces it"), error.what());
  }

  Terminal terminal(arguments.quiet);
  TrainingObserver observer;
  observer.left_out = [&](const std::string& reason) {
    terminal.complain(message(_("left out {}"), reason));
  };
  observer.keep_going = [&](const TrainingProgress& progress) {
    return terminal.show_progress(
        progress.fraction,
        progress.errors.empty()
            ? progress.text
            : message(_("{}, error {:.2f} levels"), progress.text, progress.errors.back()));
  };
  TrainingSource source = PhotoFolder{arguments.photos};
  if (!arguments.pairs.empty()) source = PairFolders{arguments.pairs[0], arguments.pairs[1]};
  const RetrainSettings settings = {
      arguments.thorough ? RetrainMethod::thorough : RetrainMethod::quick, 60 * arguments.minutes,
      arguments.seed};
  const RetrainResult result =
      train_model(source, arguments.start, settings, observer, threaded_for(arguments.threads));

  save_model(result.model, output, overwrite);
  if (result.improved) {
    terminal.conclude(describe_result(result));
  } else {
    terminal.complain(describe_result(result));
  }
  terminal.conclude(message(_("Saved {}"), shown(output)));
  return ExitCode::success;
}

ExitCode run_compare(const std::string& picture, const std::string& reference) {
  const Image first = load_image(picture);
  const Image second = load_image(reference);
  if (first.size() != second.size()) {
    fail(_("{} is {}x{} pixels, but {} is {}x{}"), shown(picture), first.width, first.height,
         shown(reference), second.width, second.height);
  }
  const Metrics metrics = measure(first, second);
  fmt::print("mse {:.4f}\npsnr {:.2f}\nssim {:.4f}\nchi-square {:.4f}\nintersection {:.4f}\n",
             metrics.mse, metrics.psnr, metrics.ssim, metrics.chi_square, metrics.intersection);
  return ExitCode::success;
}

ExitCode run_models() {
  for (const ModelEntry& entry : list_models()) {
    const char* origin = entry.name == kDefaultModel ? _("built in, the default") : _("built in");
    fmt::print("{}\t{}\n", entry.name, entry.path.empty() ? origin : shown(entry.path));
  }
  return ExitCode::success;
}

}  // namespace quatlight
