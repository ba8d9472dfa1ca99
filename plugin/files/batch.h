// Enhances files and folders: the one implementation behind the program and the plug-in.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/inference/options.h"
#include "core/model/model.h"
#include "plugin/common/atomic_file.h"
#include "plugin/common/threads.h"
#include "plugin/files/file_options.h"

namespace quatlight {

struct BatchSettings {
  Model model;
  Options options;
  std::string format = kSameFormat;  // a nick of output_formats()
  int quality = static_cast<int>(kQualityOption.default_value);
  Overwrite overwrite = Overwrite::no;
  bool recursive = false;
  int threads = processor_count();
};

// Throws an Error that names the setting that is out of range.
void check_settings(const BatchSettings& settings);

enum class Outcome {
  written,
  skipped,  // its result is there already, which is no failure
  ignored,  // found in a folder, but no photo by name or by content; no failure either
  failed,
};

struct FileReport {
  std::filesystem::path input;
  std::filesystem::path output;
  Outcome outcome = Outcome::failed;
  std::string message;  // one line that names the file; plain text
};

struct BatchProgress {
  int done = 0;
  int total = 0;
  double fraction = 0;
  std::optional<double> seconds_left;

  // "12 of 200, about 3 min left"
  std::string text() const;
};

// Both are called on the thread that runs the batch, so they may call libgimp and GTK.
struct BatchObserver {
  std::function<void(const FileReport&)> file_done = [](const FileReport&) {};
  // Called about ten times a second. Returning false cancels, and leaves no partial file.
  std::function<bool(const BatchProgress&)> keep_going = [](const BatchProgress&) { return true; };
};

struct BatchSummary {
  int written = 0;
  int skipped = 0;
  int ignored = 0;
  std::vector<std::string> failures;  // each one's message
  bool cancelled = false;

  bool succeeded() const { return failures.empty() && !cancelled; }
  // "197 written, 0 skipped, 3 failed"
  std::string text() const;
};

// Enhances files, and the photos in folders, into `folder`, which is made if need be. A bad file
// is reported and the rest go on. Throws Error only if the run cannot start: a bad setting, no
// photo among the inputs, or a folder that cannot be written.
BatchSummary enhance_into_folder(const std::vector<std::filesystem::path>& inputs,
                                 const std::filesystem::path& folder, const BatchSettings& settings,
                                 const BatchObserver& observer = {});

// The same for one file, in the format that the output's extension names.
BatchSummary enhance_into_file(const std::filesystem::path& input,
                               const std::filesystem::path& output, const BatchSettings& settings,
                               const BatchObserver& observer = {});

}  // namespace quatlight
