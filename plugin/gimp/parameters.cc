#include "plugin/gimp/parameters.h"

#include <libgimp/gimp.h>

#include "plugin/common/message.h"
#include "plugin/common/model_store.h"
#include "plugin/gimp/host.h"

namespace quatlight {
namespace {

using namespace std::string_literals;

template <typename Table>
std::vector<Choice> choices_of(const Table& table) {
  std::vector<Choice> choices;
  choices.reserve(table.size());
  for (const auto& entry : table) choices.push_back({entry.nick, entry.label});
  return choices;
}

double number_in_range(const Arguments& arguments, const NumberOption& option) {
  check_range(option, arguments.number(option));
  return arguments.number(option);
}

LayerPair layer_pair(const Arguments& arguments) {
  const Drawable dark = arguments.layer(kDarkLayerOption);
  const Drawable good = arguments.layer(kGoodLayerOption);
  if (!exists(dark) || !exists(good) || dark.id == good.id) {
    fail(_("choose two layers: a dark one, and your edit of it"));
  }
  return {name_of(good), snapshot_of(dark), snapshot_of(good)};
}

}  // namespace

Parameter mode_parameter() {
  return {kModeOption, std::string(mode_nick(Options{}.mode)), choices_of(kModes)};
}

Parameter format_parameter() {
  return {kFormatOption, std::string(kSameFormat), choices_of(output_formats())};
}

Parameter source_parameter() {
  return {
      kSourceOption, std::string(kPairsSource.nick), {kPairsSource, kLayersSource, kPhotosSource}};
}

std::vector<Parameter> filter_parameters() {
  return {mode_parameter(),
          {kModelOption, std::string(kDefaultModel)},
          Parameter(kStrengthOption),
          Parameter(kDenoiseOption)};
}

std::vector<Parameter> batch_parameters() {
  std::vector<Parameter> parameters = filter_parameters();
  parameters.insert(parameters.begin(), {{kInputOption, ""s}, {kOutputOption, ""s}});
  parameters.insert(parameters.end(), {format_parameter(),
                                       Parameter(kQualityOption),
                                       {kOverwriteOption, false},
                                       {kRecursiveOption, false}});
  return parameters;
}

std::vector<Parameter> training_parameters() {
  return {{kNameOption, ""s},
          source_parameter(),
          {kDarkFolderOption, ""s},
          {kGoodFolderOption, ""s},
          {kDarkLayerOption, Drawable{}},
          {kGoodLayerOption, Drawable{}},
          {kStartOption, std::string(kDefaultModel)},
          {kThoroughOption, false},
          Parameter(kMinutesOption),
          {kReplaceOption, false}};
}

Options filter_options(const Arguments& arguments) {
  return {parse_mode(arguments.text(kModeOption)),
          static_cast<float>(number_in_range(arguments, kStrengthOption)),
          static_cast<float>(number_in_range(arguments, kDenoiseOption))};
}

BatchSettings batch_settings(const Arguments& arguments) {
  BatchSettings settings;
  settings.options = filter_options(arguments);
  settings.model = load_model(arguments.text(kModelOption)).model;
  settings.format = arguments.text(kFormatOption);
  settings.quality = static_cast<int>(number_in_range(arguments, kQualityOption));
  settings.overwrite = arguments.flag(kOverwriteOption) ? Overwrite::yes : Overwrite::no;
  settings.recursive = arguments.flag(kRecursiveOption);
  settings.threads = thread_count();
  return settings;
}

RetrainSettings training_settings(const Arguments& arguments) {
  RetrainSettings settings;
  if (arguments.flag(kThoroughOption)) {
    settings.method = RetrainMethod::thorough;
    settings.time_limit = 60 * number_in_range(arguments, kMinutesOption);
  }
  return settings;
}

std::filesystem::path path_argument(const Arguments& arguments, const OptionText& option) {
  const std::string path = arguments.text(option);
  if (path.empty()) fail(_("no folder was given for '{}' ({})"), _(option.label), option.name);
  // No shell stands between the user and these paths.
  if (path.starts_with("~/")) return g_get_home_dir() + path.substr(1);
  return path;
}

TrainingSource training_source(const Arguments& arguments) {
  const std::string source = arguments.text(kSourceOption);
  if (source == kLayersSource.nick) return layer_pair(arguments);
  if (source == kPhotosSource.nick) return PhotoFolder{path_argument(arguments, kGoodFolderOption)};
  if (source != kPairsSource.nick) {
    fail(_("source must be pairs, layers or photos, not '{}'"), shown(source));
  }
  return PairFolders{path_argument(arguments, kDarkFolderOption),
                     path_argument(arguments, kGoodFolderOption)};
}

int thread_count() {
  g_autofree char* preference = gimp_gimprc_query("num-processors");
  if (preference == nullptr) return processor_count();
  return std::clamp(static_cast<int>(g_ascii_strtoll(preference, nullptr, 10)), 1,
                    processor_count());
}

}  // namespace quatlight
