#include "plugin/files/batch.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <future>
#include <mutex>
#include <utility>

#include "plugin/common/message.h"
#include "plugin/files/batch_plan.h"
#include "plugin/files/enhance_file.h"

namespace quatlight {
namespace fs = std::filesystem;
namespace {

using Clock = std::chrono::steady_clock;

// Codecs use one core each, so several files are under way at once, unless they are large.
constexpr int kMostFilesAtOnce = 4;
constexpr int64_t kBytesBeforeWaiting = 200'000'000;
constexpr double kDecodingShare = 0.3;
constexpr std::chrono::milliseconds kReportInterval(100);

// Workers run the jobs, while the calling thread talks to the observer.
class BatchRun {
 public:
  BatchRun(const BatchPlan& plan, const BatchSettings& settings, bool makes_folders)
      : jobs_(plan.jobs),
        settings_(settings),
        makes_folders_(makes_folders),
        total_(static_cast<int>(plan.jobs.size() + plan.settled.size())),
        reports_(plan.settled) {
    for (const FileJob& job : jobs_) total_work_ += work_of(job);
  }
  ~BatchRun() { cancelled_ = true; }

  BatchSummary run(const BatchObserver& observer) {
    workers_ = std::async(std::launch::async, [this] {
      threaded_for(std::min(settings_.threads, kMostFilesAtOnce))(
          static_cast<int>(jobs_.size()), [this](int index) { run_job(jobs_[index]); });
    });
    BatchSummary summary;
    int done = 0;
    for (bool finished = false; !finished;) {
      finished = workers_.wait_for(kReportInterval) == std::future_status::ready;
      for (const FileReport& report : take_reports()) {
        count(report, summary);
        observer.file_done(report);
        ++done;
      }
      if (!cancelled_ && !observer.keep_going(progress(done))) cancelled_ = true;
    }
    summary.cancelled = done < total_;
    if (!summary.cancelled) workers_.get();
    return summary;
  }

 private:
  // A file's size stands for its pixels, which are not known until it is opened.
  static double work_of(const FileJob& job) { return static_cast<double>(job.input_bytes) + 2e4; }

  static void count(const FileReport& report, BatchSummary& summary) {
    summary.written += static_cast<int>(report.outcome == Outcome::written);
    summary.skipped += static_cast<int>(report.outcome == Outcome::skipped);
    summary.ignored += static_cast<int>(report.outcome == Outcome::ignored);
    if (report.outcome == Outcome::failed) summary.failures.push_back(report.message);
  }

  std::vector<FileReport> take_reports() {
    const std::lock_guard lock(mutex_);
    return std::exchange(reports_, {});
  }

  BatchProgress progress(int done) const {
    BatchProgress progress = {done, total_, done == total_ ? 1 : work_done_ / total_work_, {}};
    const double elapsed = std::chrono::duration<double>(Clock::now() - started_).count();
    if (elapsed > 1 && progress.fraction > 0) {
      progress.seconds_left = elapsed * (1 - progress.fraction) / progress.fraction;
    }
    return progress;
  }

  void run_job(const FileJob& job) {
    std::atomic<double> reached = 0;
    const auto advance = [&](double fraction) {
      work_done_ += (fraction - reached.exchange(fraction)) * work_of(job);
    };
    FileReport report = {job.input, job.output, Outcome::failed, {}};
    try {
      enhance(job, [&](double fraction) {
        if (cancelled_) throw Cancelled();
        advance(fraction);
      });
      report.outcome = Outcome::written;
      report.message = shown(job.input) + " -> " + shown(job.output);
    } catch (const Cancelled&) {
      throw;
    } catch (const AlreadyExists&) {
      report = skipped_report(job);
    } catch (const Error& error) {
      report.message = error.what();
    } catch (const std::exception& error) {
      report.message = shown(job.input) + ": " + cause_of(error);
    }
    advance(1);
    const std::lock_guard lock(mutex_);
    reports_.push_back(report);
  }

  void enhance(const FileJob& job, const OnStep& on_step) {
    // One decoder at a time: libvips has a single error buffer, and a size is known only by then.
    std::unique_lock turn(decoding_);
    for (int64_t held = bytes_held_; held > kBytesBeforeWaiting; held = bytes_held_) {
      bytes_held_.wait(held);
    }
    on_step(0);
    const Photo photo = read_photo(job.input, [&](double part) { on_step(kDecodingShare * part); });
    bytes_held_ += photo.byte_count();
    const std::shared_ptr<void> release(nullptr, [&](void*) {
      bytes_held_ -= photo.byte_count();
      bytes_held_.notify_all();
    });
    turn.unlock();

    if (makes_folders_) make_folder(job.output.parent_path());
    write_enhanced(photo, job.output, job.format != nullptr ? *job.format : *photo.file_format,
                   settings_, [&](double part) { on_step(std::lerp(kDecodingShare, 1.0, part)); });
  }

  const std::vector<FileJob>& jobs_;
  const BatchSettings& settings_;
  bool makes_folders_;
  int total_;
  Clock::time_point started_ = Clock::now();
  double total_work_ = 0;
  std::atomic<double> work_done_ = 0;
  std::atomic<int64_t> bytes_held_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::mutex decoding_;
  std::mutex mutex_;
  std::vector<FileReport> reports_;
  std::future<void> workers_;  // last, so that it is waited for before the rest goes
};

}  // namespace

void check_settings(const BatchSettings& settings) {
  check_options(settings.options);
  check_range(kQualityOption, settings.quality);
  format_by_nick(settings.format);
}

std::string BatchProgress::text() const {
  if (!seconds_left || done == total) return message(_("{} of {}"), done, total);
  if (*seconds_left < 90) {
    return message(_("{} of {}, about {:.0f} s left"), done, total, std::ceil(*seconds_left));
  }
  return message(_("{} of {}, about {:.0f} min left"), done, total, *seconds_left / 60);
}

std::string BatchSummary::text() const {
  std::string line =
      message(_("{} written, {} skipped, {} failed"), written, skipped, failures.size());
  if (ignored > 0) line = message(_("{}, {} ignored"), line, ignored);
  return cancelled ? message(_("{}; cancelled"), line) : line;
}

BatchSummary enhance_into_folder(const std::vector<fs::path>& inputs, const fs::path& folder,
                                 const BatchSettings& settings, const BatchObserver& observer) {
  check_settings(settings);
  if (folder.empty()) throw Error(_("no output folder was given"));
  const BatchPlan plan = plan_folder(inputs, folder, settings);
  if (!plan.jobs.empty()) make_folder(folder);
  return BatchRun(plan, settings, /*makes_folders=*/true).run(observer);
}

BatchSummary enhance_into_file(const fs::path& input, const fs::path& output,
                               const BatchSettings& settings, const BatchObserver& observer) {
  check_settings(settings);
  const BatchPlan plan = plan_file(input, output, settings);
  return BatchRun(plan, settings, /*makes_folders=*/false).run(observer);
}

}  // namespace quatlight
