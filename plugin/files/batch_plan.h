// Decides, before anything is written, which input goes to which output.
#pragma once

#include <cstdint>

#include "plugin/files/batch.h"
#include "plugin/files/formats.h"

namespace quatlight {

struct FileJob {
  std::filesystem::path input;
  std::filesystem::path output;
  const FileFormat* format = nullptr;  // null for the input's own
  uintmax_t input_bytes = 0;
};

struct BatchPlan {
  std::vector<FileJob> jobs;
  std::vector<FileReport> settled;  // skipped, ignored, or bound to fail
};

// The same inputs always give the same names, which is what lets a run resume.
BatchPlan plan_folder(const std::vector<std::filesystem::path>& inputs,
                      const std::filesystem::path& folder, const BatchSettings& settings);

BatchPlan plan_file(const std::filesystem::path& input, const std::filesystem::path& output,
                    const BatchSettings& settings);

FileReport skipped_report(const FileJob& job);

}  // namespace quatlight
