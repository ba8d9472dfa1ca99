#include "core/training/lessons.h"

#include <algorithm>
#include <map>

#include "core/metrics/metrics.h"

namespace quatlight {
namespace {

constexpr double kBestPsnr = 50;  // keeps one untouched photo from deciding a mean

Lesson whole_lesson(const Example& example) {
  Lesson lesson{&example, {}, Rect::of(example.dark.size())};
  for (const Crop& crop : example.crops) lesson.crops.push_back(&crop);
  return lesson;
}

void divide_by_quarter(const Example& example, int held_quarter, Lessons& lessons) {
  const Size half{std::max(example.dark.width / 2, 1), std::max(example.dark.height / 2, 1)};
  Lesson training{&example, {}, {}};
  Lesson held_out{
      &example,
      {},
      {held_quarter % 2 * (example.dark.width - half.width),
       held_quarter / 2 * (example.dark.height - half.height), half.width, half.height}};
  for (const Crop& crop : example.crops) {
    const bool held = quarter_of(crop.area, example.survey.size) == held_quarter;
    (held ? held_out : training).crops.push_back(&crop);
  }
  if (!training.crops.empty()) lessons.training.push_back(std::move(training));
  if (!held_out.crops.empty()) lessons.held_out.push_back(std::move(held_out));
}

// Runs `task(index, enhancer)` for every lesson.
void for_each_lesson(const Model& model, const std::vector<Lesson>& lessons, const Workers& workers,
                     const std::function<void(int, const Enhancer&)>& task) {
  constexpr int kBetweenChecks = 8;
  const int count = static_cast<int>(lessons.size());
  for (int first = 0; first < count; first += kBetweenChecks) {
    workers.check_in();
    workers.parallel_for(std::min(kBetweenChecks, count - first), [&](int offset) {
      task(first + offset, Enhancer(model, {}, lessons[first + offset].example->survey));
    });
  }
}

Image render_crop(const Enhancer& enhancer, const Example& example, const Crop& crop) {
  Image result(crop.area.size());
  const auto write = [&](const Pixels& tile) {
    paste(tile, tile.area.x - crop.area.x, tile.area.y - crop.area.y, result);
  };
  enhancer.render(dark_source(example, crop), crop.area, write, serial_for);
  return clipped(std::move(result));
}

}  // namespace

Lessons divide_examples(const std::vector<Example>& examples) {
  std::map<std::string_view, int> photo_numbers;
  for (const Example& example : examples) {
    photo_numbers.emplace(example.name, static_cast<int>(photo_numbers.size()));
  }
  Lessons lessons{{}, {}, static_cast<int>(photo_numbers.size())};
  const int period = std::max(5, lessons.photo_count / 20);
  for (const Example& example : examples) {
    if (lessons.photo_count == 1) {
      const Example& first = examples.front();
      divide_by_quarter(example, quarter_of(first.crops.front().area, first.survey.size), lessons);
    } else {
      const bool held =
          photo_numbers[example.name] % period == std::min(2, lessons.photo_count - 1);
      (held ? lessons.held_out : lessons.training).push_back(whole_lesson(example));
    }
  }
  return lessons;
}

PixelSource dark_source(const Example& example, const Crop& crop) {
  return {example.survey.size, {SampleType::f32, false}, [&crop](const Pixels& into) {
            for (int y = into.area.y; y < into.area.bottom(); ++y) {
              const int row = std::clamp(y - crop.surroundings.y, 0, crop.dark.height - 1);
              auto* sample = reinterpret_cast<float*>(into.at(into.area.x, y));
              for (int x = into.area.x; x < into.area.right(); ++x) {
                const int column = std::clamp(x - crop.surroundings.x, 0, crop.dark.width - 1);
                for (int channel = 0; channel < 3; ++channel) {
                  *sample++ = crop.dark.at(channel, column, row);
                }
              }
            }
          }};
}

ToneSamples draw_tone_samples(const Model& model, const std::vector<Lesson>& lessons, int count,
                              uint64_t seed, const Workers& workers) {
  std::vector<ToneSamples> drawn(lessons.size());
  for_each_lesson(model, lessons, workers, [&](int index, const Enhancer& enhancer) {
    const Lesson& lesson = lessons[index];
    const int per_crop = count / static_cast<int>(lessons.size() * lesson.crops.size()) + 1;
    Random random(seed, index);
    for (const Crop* crop : lesson.crops) {
      drawn[index].draw(enhancer.tone_input(dark_source(*lesson.example, *crop), crop->area),
                        crop->good, model.stages.has_value(), per_crop, random);
    }
  });
  ToneSamples all;
  for (const ToneSamples& some : drawn) {
    all.rgb.insert(all.rgb.end(), some.rgb.begin(), some.rgb.end());
    all.hsv.insert(all.hsv.end(), some.hsv.begin(), some.hsv.end());
  }
  return all;
}

Score score_model(const Model& model, const std::vector<Lesson>& lessons, const Workers& workers) {
  std::vector<Score> scores(lessons.size());
  for_each_lesson(model, lessons, workers, [&](int index, const Enhancer& enhancer) {
    const Lesson& lesson = lessons[index];
    const auto crop_count = static_cast<double>(lesson.crops.size());
    double error = 0;
    for (const Crop* crop : lesson.crops) {
      const Image result = render_crop(enhancer, *lesson.example, *crop);
      error += mean_squared_error(result, crop->good) / crop_count;
      scores[index].ssim += ssim(result, crop->good) / crop_count;
    }
    scores[index].psnr = std::min(psnr(error), kBestPsnr);
  });
  Score mean;
  for (const Score& score : scores) {
    mean.psnr += score.psnr / static_cast<double>(scores.size());
    mean.ssim += score.ssim / static_cast<double>(scores.size());
  }
  return mean;
}

HeldOutPicture show_lesson(const Lesson& lesson, const Model& before, const Model& after) {
  const Example& example = *lesson.example;
  const auto shown = [&](const Image& whole) { return clipped(crop(whole, lesson.reduced_area)); };
  return {example.name, shown(example.dark), shown(enhance(before, {}, example.dark)),
          shown(enhance(after, {}, example.dark)), shown(example.good)};
}

}  // namespace quatlight
