// From the user's photos to a retrained model: the one implementation behind the program and the
// plug-in. Saving is the caller's step (common/model_store.h), so a cancelled job leaves nothing.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "core/training/retrain.h"
#include "plugin/common/option_table.h"
#include "plugin/common/threads.h"

namespace quatlight {

inline constexpr OptionText kStartOption = {"start", N_("Start from"),
                                            N_("The model that training starts from")};
inline constexpr OptionText kThoroughOption = {
    "thorough", N_("Thorough"),
    N_("Also tune the light and noise stages to your camera, which takes minutes")};
inline constexpr NumberOption kMinutesOption = {
    {"minutes", N_("Time limit (minutes)"), N_("How long thorough training may take")},
    0.1,
    600,
    RetrainSettings{}.time_limit / 60};

// Matched by name, whatever the extension or letter case.
struct PairFolders {
  std::filesystem::path dark;
  std::filesystem::path good;
};

// Well-lit photos, which are darkened automatically.
struct PhotoFolder {
  std::filesystem::path good;
};

// A dark layer and the user's edit of it. They are read only on the thread that runs the job.
struct LayerPair {
  std::string name;
  PixelSource dark;
  PixelSource good;
};

using TrainingSource = std::variant<PairFolders, PhotoFolder, LayerPair>;

struct TrainingProgress {
  std::string text;           // "Reading photos: 3 of 10", "Training tone and color"
  double fraction = 0;        // of the whole job
  std::vector<float> errors;  // as in RetrainProgress
};

// Both are called on the thread that runs the job.
struct TrainingObserver {
  // One line of plain text that names the photo and the reason.
  std::function<void(const std::string&)> left_out = [](const std::string&) {};
  // Called several times a second. Returning false cancels.
  std::function<bool(const TrainingProgress&)> keep_going = [](const TrainingProgress&) {
    return true;
  };
};

// Throws Cancelled, or Error if nothing is usable. `start_name` is anything load_model() takes.
RetrainResult train_model(const TrainingSource& source, const std::string& start_name,
                          const RetrainSettings& settings, const TrainingObserver& observer = {},
                          const ParallelFor& parallel_for = threaded_for());

// Both held-out scores in a sentence, which says so if the new model is no better.
std::string describe_result(const RetrainResult& result);

}  // namespace quatlight
