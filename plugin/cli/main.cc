// The `quatlight` program: its arguments, help and exit status.
#include <CLI/CLI.hpp>
#include <clocale>

#include "plugin/cli/commands.h"
#include "plugin/cli/terminal.h"
#include "plugin/common/message.h"

namespace quatlight {
namespace {

constexpr int kMostThreads = 1024;

std::string flag(const OptionText& option) { return std::string("--") + option.name; }

std::string examples(const char* lines) { return message("{}\n{}", _("Examples:"), lines); }

template <typename T>
CLI::Option* add_value(CLI::App& command, const OptionText& option, T& value,
                       const std::string& type) {
  return command.add_option(flag(option), value, _(option.help))
      ->type_name(type)
      ->capture_default_str();
}

template <typename T>
CLI::Option* add_number(CLI::App& command, const NumberOption& option, T& value) {
  return add_value(command, option, value, message("{:g}..{:g}", option.minimum, option.maximum))
      ->check(CLI::Number.description(""));
}

template <typename Choices>
std::string nicks(const Choices& choices) {
  std::string list;
  for (const auto& choice : choices) list += (list.empty() ? "" : "|") + std::string(choice.nick);
  return list;
}

void add_run_options(CLI::App& command, int& threads, bool& quiet) {
  command.add_option("--threads", threads, _("How many cores to use; all by default"))
      ->type_name("N")
      ->check(CLI::Range(1, kMostThreads).description(""));
  command.add_flag("-q,--quiet", quiet, _("Print only what went wrong"));
}

CLI::App& add_enhance(CLI::App& app, EnhanceArguments& arguments) {
  CLI::App& command = *app.add_subcommand("enhance", _("Brighten photos, or whole folders"));
  BatchSettings& settings = arguments.settings;
  command.add_option("input", arguments.inputs, _("Photos and folders of photos"))
      ->type_name("PATH")
      ->required();
  command.add_option("-o,--output", arguments.output, _("A folder, or a file for a single photo"))
      ->type_name("PATH")
      ->required();
  add_value(command, kModeOption, arguments.mode, nicks(kModes));
  add_value(command, kModelOption, arguments.model, "MODEL");
  add_number(command, kStrengthOption, settings.options.strength);
  add_number(command, kDenoiseOption, settings.options.denoise);
  add_value(command, kFormatOption, settings.format, nicks(output_formats()));
  add_number(command, kQualityOption, settings.quality);
  command.add_flag("-r," + flag(kRecursiveOption), settings.recursive, _(kRecursiveOption.help));
  command.add_flag(flag(kOverwriteOption), arguments.overwrite, _(kOverwriteOption.help));
  add_run_options(command, settings.threads, arguments.quiet);
  command.footer(
      examples("  quatlight enhance dark.jpg -o bright.jpg\n"
               "  quatlight enhance dark.jpg -o gentle.png --strength 0.6 --denoise 0\n"
               "  quatlight enhance night/ -o bright/ --format jpeg --quality 90"));
  return command;
}

CLI::App& add_train(CLI::App& app, TrainArguments& arguments) {
  CLI::App& command = *app.add_subcommand("train", _("Teach a model your own look or camera"));
  CLI::App& source = *command.add_option_group(_("Photos"))->require_option(1);
  source
      .add_option("--pairs", arguments.pairs,
                  _("A folder of dark photos, and one of how they should look, matched by name"))
      ->type_name("DIR")
      ->expected(2);
  source
      .add_option("--photos", arguments.photos,
                  _("A folder of well-lit photos, which are darkened automatically"))
      ->type_name("DIR");
  CLI::App& result = *command.add_option_group(_("Result"))->require_option(1);
  result.add_option("-o,--output", arguments.output, _("The model file to write"))
      ->type_name("MODEL_FILE");
  result.add_option("--name", arguments.name, _("Save it among your models, where GIMP lists it"))
      ->type_name("NAME");
  add_value(command, kStartOption, arguments.start, "MODEL");
  CLI::Option* thorough =
      command.add_flag(flag(kThoroughOption), arguments.thorough, _(kThoroughOption.help));
  add_number(command, kMinutesOption, arguments.minutes)->needs(thorough);
  command.add_option("--seed", arguments.seed, _("Another seed samples other pixels"))
      ->type_name("N")
      ->capture_default_str();
  command.add_flag(flag(kOverwriteOption), arguments.overwrite, _("Replace a model of that name"));
  add_run_options(command, arguments.threads, arguments.quiet);
  command.footer(
      examples("  quatlight train --pairs dark/ edited/ --name my-look\n"
               "  quatlight train --photos well-lit/ -o well-lit.qlm"));
  return command;
}

ExitCode run(int argc, char** argv) {
  CLI::App app(_("Brightens low-light photos with quaternion networks."), "quatlight");
  app.set_version_flag("--version", "quatlight " QUATLIGHT_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      examples("  quatlight enhance dark.jpg -o bright.jpg\n"
               "  quatlight enhance night/ -o bright/\n"
               "  quatlight train --help\n\n") +
      _("Exit status: 0 if all went well, 1 if anything failed, 2 for a wrong command line."));

  EnhanceArguments enhance_arguments;
  const CLI::App& enhance = add_enhance(app, enhance_arguments);
  TrainArguments train_arguments;
  const CLI::App& train = add_train(app, train_arguments);
  std::string picture;
  std::string reference;
  CLI::App& compare = *app.add_subcommand("compare", _("Measure how near two pictures are"));
  compare.add_option("picture", picture, _("The picture to score"))->type_name("FILE")->required();
  compare.add_option("reference", reference, _("How it should look"))
      ->type_name("FILE")
      ->required();
  compare.footer(examples("  quatlight compare bright.jpg reference.png"));
  CLI::App& models = *app.add_subcommand("models", _("List the built-in models and your own"));
  models.footer(examples("  quatlight models"));

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitCode::success;
  } catch (const CLI::ParseError& error) {
    throw UsageError(shown(error.what()));
  }
  if (enhance) return run_enhance(enhance_arguments);
  if (train) return run_train(train_arguments);
  if (compare) return run_compare(picture, reference);
  if (models) return run_models();
  throw UsageError(_("give a command: enhance, train, compare or models"));
}

ExitCode run_and_report(int argc, char** argv) try {
  const ExitCode code = run(argc, argv);
  if (std::fflush(stdout) != 0) fail_to_write("stdout", g_strerror(errno));
  return code;
} catch (const UsageError& error) {
  print_error(message(_("{} (see --help)"), error.what()));
  return ExitCode::usage;
} catch (const std::exception& error) {
  print_error(cause_of(error));
  return ExitCode::failure;
}

}  // namespace
}  // namespace quatlight

int main(int argc, char** argv) {
  std::setlocale(LC_ALL, "");
  // Scripts write 0.5 in every country.
  std::setlocale(LC_NUMERIC, "C");
  // Reading the cache that GIMP leaves makes babl 0.1.98 time its tables, for 0.3 s and in 350 MB.
  g_setenv("BABL_INHIBIT_CACHE", "1", FALSE);
  quatlight::find_translations();
  return static_cast<int>(quatlight::run_and_report(argc, argv));
}
