// The program's four commands, after their arguments have been parsed.
#pragma once

#include <string>
#include <vector>

#include "plugin/files/batch.h"
#include "plugin/files/training_job.h"

namespace quatlight {

// Scripts depend on these numbers.
enum class ExitCode { success = 0, failure = 1, usage = 2 };

// The command line is wrong, whatever the files hold.
class UsageError : public Error {
 public:
  using Error::Error;
};

struct EnhanceArguments {
  std::vector<std::string> inputs;
  std::string output;
  std::string mode = mode_nick(Options{}.mode);
  std::string model = kDefaultModel;
  bool overwrite = false;
  bool quiet = false;
  BatchSettings settings;
};

struct TrainArguments {
  std::vector<std::string> pairs;
  std::string photos;
  std::string output;
  std::string name;
  std::string start = kDefaultModel;
  bool thorough = false;
  double minutes = kMinutesOption.default_value;
  uint64_t seed = RetrainSettings{}.seed;
  int threads = processor_count();
  bool overwrite = false;
  bool quiet = false;
};

ExitCode run_enhance(const EnhanceArguments& arguments);
ExitCode run_train(const TrainArguments& arguments);
ExitCode run_compare(const std::string& picture, const std::string& reference);
ExitCode run_models();

}  // namespace quatlight
