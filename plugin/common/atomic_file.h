// Writes a file so that it appears whole or not at all.
#pragma once

#include <filesystem>
#include <string_view>

#include "core/base/error.h"

namespace quatlight {

enum class Overwrite { no, yes };

// The file is there already, and overwriting was not asked for.
class AlreadyExists : public Error {
 public:
  using Error::Error;
};

// Bytes go to a hidden file beside `path`. Its name follows from the path, so the next attempt
// clears away what a killed one left. Every failure is an Error that names `path`.
class AtomicFile {
 public:
  AtomicFile(std::filesystem::path path, Overwrite overwrite);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  // Discards what was not committed.
  ~AtomicFile();

  const std::filesystem::path& path() const { return path_; }
  // For encoders that read and seek, or open the file themselves.
  int descriptor() const { return descriptor_; }
  const std::filesystem::path& draft_path() const { return draft_; }
  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail_with(int error_number) const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  Overwrite overwrite_;
  int descriptor_ = -1;
  bool committed_ = false;
};

[[noreturn]] void fail_to_write(const std::filesystem::path& path, const std::string& cause);

// With its parents, unless it is there. Throws Error if files cannot be written into it.
void make_folder(const std::filesystem::path& folder);

}  // namespace quatlight
