#include "plugin/files/training_job.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <future>
#include <iterator>

#include "plugin/common/message.h"
#include "plugin/common/model_store.h"
#include "plugin/files/folder.h"
#include "plugin/files/pairing.h"
#include "plugin/files/photo.h"

namespace quatlight {
namespace fs = std::filesystem;
namespace {

constexpr std::chrono::milliseconds kReportInterval(100);
constexpr size_t kMostPhotos = 400;

// Turns a source into examples, holding only one pair of photos at a time.
class ExampleReader {
 public:
  ExampleReader(const Model& start, const RetrainSettings& settings,
                const TrainingObserver& observer, const ParallelFor& parallel_for)
      : start_(start), settings_(settings), observer_(observer), parallel_for_(parallel_for) {}

  void operator()(const PairFolders& folders) {
    Pairing pairing = pair_photos(folders.dark, folders.good);
    for (const std::string& reason : pairing.left_out) observer_.left_out(reason);
    plan(thin_out(pairing.pairs));
    for (const FilePair& pair : pairing.pairs) {
      read_in_background([&] {
        const std::array paths = {pair.dark, pair.good};
        std::array<PixelSource, 2> photos;
        parallel_for_(2, [&](int side) { photos[side] = load(paths[side]); });
        naming(pair.dark, [&] {
          examples.push_back(example_from_pair(shown(pair.dark.filename()), photos[0], photos[1],
                                               total_, parallel_for_));
        });
      });
    }
  }

  void operator()(const PhotoFolder& folder) {
    std::vector<fs::path> paths = list_folder(folder.good).photos;
    if (paths.empty()) fail_on(folder.good, _("there are no photos in this folder"));
    plan(thin_out(paths));
    for (const fs::path& path : paths) {
      read_in_background([&] {
        const PixelSource photo = load(path);
        naming(path, [&] {
          std::ranges::move(examples_from_photo(shown(path.filename()), photo, start_, total_,
                                                settings_.seed + done_, parallel_for_),
                            std::back_inserter(examples));
        });
      });
    }
  }

  void operator()(const LayerPair& layers) {
    plan(1);
    const auto watched = [this](const PixelSource& layer) {
      return PixelSource{layer.size, layer.format, [this, &layer](const Pixels& into) {
                           if (!report()) throw Cancelled();
                           layer.read(into);
                         }};
    };
    naming(layers.name, [&] {
      examples.push_back(
          example_from_pair(layers.name, watched(layers.dark), watched(layers.good), 1));
    });
  }

  std::vector<Example> examples;
  double share = 0;  // of the whole job

 private:
  // Keeps evenly spaced ones from a huge folder, which bounds time and memory. Returns how many.
  template <typename T>
  size_t thin_out(std::vector<T>& photos) const {
    const size_t found = photos.size();
    if (found <= kMostPhotos) return found;
    for (size_t index = 0; index < kMostPhotos; ++index) {
      photos[index] = photos[index * found / kMostPhotos];
    }
    photos.resize(kMostPhotos);
    observer_.left_out(message(_("{} of {} photos: an even sample of {} is enough"),
                               found - kMostPhotos, found, kMostPhotos));
    return kMostPhotos;
  }

  void plan(size_t photo_count) {
    total_ = static_cast<int>(photo_count);
    // Only a guess, which keeps the progress bar moving evenly.
    const double reading = 0.2 * total_;
    const double training = settings_.method == RetrainMethod::quick ? 10 : settings_.time_limit;
    share = reading / (reading + training);
  }

  bool report() const {
    return observer_.keep_going(
        {message(_("Reading photos: {} of {}"), done_ + 1, total_), share * done_ / total_, {}});
  }

  void stop_if_cancelled() const {
    if (cancelled_) throw Cancelled();
  }

  PixelSource load(const fs::path& path) const {
    PixelSource photo = read_photo(path, [this](double) { stop_if_cancelled(); }).source();
    photo.read = [this, read = photo.read](const Pixels& into) {
      stop_if_cancelled();
      read(into);
    };
    return photo;
  }

  // The core gives the reason, and leaves the name to us.
  static void naming(const fs::path& name, const std::function<void()>& step) try {
    step();
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    fail_on(name, error.what());
  }

  void read_in_background(const std::function<void()>& read) {
    std::future<void> work = std::async(std::launch::async, read);
    do {
      if (!cancelled_ && !report()) cancelled_ = true;
    } while (work.wait_for(kReportInterval) != std::future_status::ready);
    stop_if_cancelled();
    try {
      work.get();
    } catch (const Error& error) {
      observer_.left_out(error.what());
    }
    ++done_;
  }

  const Model& start_;
  const RetrainSettings& settings_;
  const TrainingObserver& observer_;
  const ParallelFor& parallel_for_;
  int total_ = 0;
  int done_ = 0;
  std::atomic<bool> cancelled_ = false;
};

const char* phase_text(RetrainPhase phase) {
  if (phase == RetrainPhase::light) return _("Training the light stage");
  return phase == RetrainPhase::noise ? _("Training the noise stage")
                                      : _("Training tone and color");
}

}  // namespace

RetrainResult train_model(const TrainingSource& source, const std::string& start_name,
                          const RetrainSettings& settings, const TrainingObserver& observer,
                          const ParallelFor& parallel_for) {
  check_range(kMinutesOption, settings.time_limit / 60);
  const Model start = load_model(start_name).model;
  ExampleReader reader(start, settings, observer, parallel_for);
  std::visit(reader, source);
  if (reader.examples.empty()) throw Error(_("there is nothing to train on: no photo was usable"));

  const auto on_progress = [&](const RetrainProgress& progress) {
    return observer.keep_going({phase_text(progress.phase),
                                std::lerp(reader.share, 1.0, progress.fraction), progress.errors});
  };
  RetrainResult result = retrain(start, reader.examples, settings, on_progress, parallel_for);
  // Without its folder, which whoever is sent the model need not know.
  result.model.provenance["started_from"] = shown(fs::path(start_name).filename());
  return result;
}

std::string describe_result(const RetrainResult& result) {
  const char* pattern =
      result.improved
          ? _("On pictures held out of training the new model scores {:.1f} dB and SSIM {:.3f}, "
              "up from {:.1f} dB and {:.3f}.")
          : _("The new model is no better than the starting model: on pictures held out of "
              "training it scores {:.1f} dB and SSIM {:.3f}, against {:.1f} dB and {:.3f}.");
  return message(pattern, result.after.psnr, result.after.ssim, result.before.psnr,
                 result.before.ssim);
}

}  // namespace quatlight
