#include "plugin/files/batch_plan.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "plugin/common/message.h"
#include "plugin/files/folder.h"

namespace quatlight {
namespace fs = std::filesystem;
namespace {

// The same for every spelling of a path, and through links.
fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  return error ? path : real;
}

FileReport report_on(const fs::path& input, Outcome outcome, const std::string& cause) {
  return {input, {}, outcome, shown(input) + ": " + cause};
}

class Gatherer {
 public:
  Gatherer(const fs::path& output_folder, const BatchSettings& settings)
      : output_folder_(real_path(output_folder)),
        format_(format_by_nick(settings.format)),
        recursive_(settings.recursive) {}

  void add_file(const fs::path& input, const fs::path& into) {
    if (!seen_.insert(real_path(input.parent_path() / ".") / input.filename()).second) return;
    FileJob job = {input, into / input.filename(), format_};
    const FileFormat* named = format_by_extension(input);
    if (job.format == nullptr && named != nullptr) {
      job.format = named->nick != nullptr ? named : &format_of(Codec::tiff);
    }
    if (job.format != named) {
      if (named != nullptr) job.output.replace_extension();
      job.output += job.format->extensions[0];
    }
    plan.jobs.push_back(job);
  }

  void add_folder(const fs::path& folder, const fs::path& into) try {
    const FolderListing listing = list_folder(folder);
    for (const fs::path& photo : listing.photos) add_file(photo, into);
    for (const fs::path& other : listing.other_files) {
      plan.settled.push_back(
          report_on(other, Outcome::ignored, _("ignored: not a supported photo")));
    }
    if (!recursive_) return;
    for (const fs::path& inner : listing.folders) {
      if (real_path(inner) != output_folder_) add_folder(inner, into / inner.filename());
    }
  } catch (const Error& error) {
    plan.settled.push_back({folder, {}, Outcome::failed, error.what()});
  }

  BatchPlan plan;

 private:
  fs::path output_folder_;
  const FileFormat* format_;
  bool recursive_;
  std::set<fs::path> seen_;
};

// Letter case does not count, since it does not on memory cards, Windows or macOS.
void separate_outputs(std::vector<FileJob>& jobs) {
  std::map<std::string, int> claims;
  for (const FileJob& job : jobs) ++claims[caseless(job.output)];
  for (FileJob& job : jobs) {
    const bool converted = job.output.filename() != job.input.filename();
    if (converted && claims[caseless(job.output)] > 1) {
      job.output.replace_filename(job.input.filename() += job.output.extension());
      ++claims[caseless(job.output)];
    }
  }
  std::set<std::string> given;
  for (FileJob& job : jobs) {
    if (given.insert(caseless(job.output)).second) continue;
    const fs::path wanted = job.output;
    for (int number = 2; !claims.emplace(caseless(job.output), 1).second; ++number) {
      job.output.replace_filename(
          message("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    }
  }
}

// Takes out the jobs that must not or need not run.
BatchPlan settle(BatchPlan plan, Overwrite overwrite) {
  std::set<fs::path> inputs;
  for (const FileJob& job : plan.jobs) inputs.insert(real_path(job.input));
  std::vector<FileJob> candidates = std::exchange(plan.jobs, {});
  for (FileJob& job : candidates) {
    std::error_code error;
    const bool in_place = fs::equivalent(job.input, job.output, error);
    const bool done = fs::is_regular_file(job.output, error);
    // Whatever keeps it from being a file is reported when it is opened.
    if (fs::is_regular_file(job.input, error)) job.input_bytes = fs::file_size(job.input, error);
    if (error) {
      plan.settled.push_back(report_on(job.input, Outcome::failed, g_strerror(error.value())));
    } else if (in_place && overwrite == Overwrite::no) {
      plan.settled.push_back(
          report_on(job.input, Outcome::failed,
                    _("the output is the input; choose another, or overwrite it")));
    } else if (!in_place && inputs.contains(real_path(job.output))) {
      plan.settled.push_back(
          report_on(job.input, Outcome::failed,
                    message(_("its result would replace the input {}"), shown(job.output))));
    } else if (done && overwrite == Overwrite::no) {
      plan.settled.push_back(skipped_report(job));
    } else {
      plan.jobs.push_back(job);
    }
  }
  return plan;
}

}  // namespace

BatchPlan plan_folder(const std::vector<fs::path>& inputs, const fs::path& folder,
                      const BatchSettings& settings) {
  Gatherer gatherer(folder, settings);
  for (const fs::path& input : inputs) {
    std::error_code ignored;
    if (fs::is_directory(input, ignored)) {
      gatherer.add_folder(input, folder);
    } else {
      gatherer.add_file(input, folder);
    }
  }
  BatchPlan& plan = gatherer.plan;
  if (plan.jobs.empty() &&
      std::ranges::count(plan.settled, Outcome::failed, &FileReport::outcome) == 0) {
    if (inputs.empty()) throw Error(_("no photos were given"));
    fail_on(inputs.front(), _("there are no photos in this folder"));
  }
  separate_outputs(plan.jobs);
  return settle(std::move(plan), settings.overwrite);
}

BatchPlan plan_file(const fs::path& input, const fs::path& output, const BatchSettings& settings) {
  return settle({{{input, output, &format_of_output(output, settings.format)}}, {}},
                settings.overwrite);
}

FileReport skipped_report(const FileJob& job) {
  return {job.input, job.output, Outcome::skipped,
          message(_("{}: skipped: {} exists already"), shown(job.input), shown(job.output))};
}

}  // namespace quatlight
