#include "core/inference/enhancer.h"

#include <cstring>

#include "core/base/pool.h"
#include "core/image/pixel_buffer.h"
#include "core/inference/pipeline.h"

namespace quatlight {
namespace {

// At this width the rows in flight fit a core's cache; the height only bounds the buffers.
constexpr int kTileWidth = 768;
constexpr int kTileBytes = 4 << 20;
constexpr int64_t kLeastSharedArea = 1 << 16;

// `length` in equal parts of at most `most`.
int part_length(int length, int most) {
  const int parts = (length + most - 1) / most;
  return (length + parts - 1) / parts;
}

std::vector<Rect> tiles_of(const Rect& area, Size most) {
  std::vector<Rect> tiles;
  if (area.empty()) return tiles;
  const int width = (part_length(area.width, most.width) + kLineFloats - 1) & -kLineFloats;
  const int height = part_length(area.height, most.height);
  for (int y = area.y; y < area.bottom(); y += height) {
    for (int x = area.x; x < area.right(); x += width) {
      tiles.push_back(area.intersection({x, y, width, height}));
    }
  }
  return tiles;
}

struct TileBuffers {
  PixelBuffer input;
  PixelBuffer output;
};

}  // namespace

struct Enhancer::State {
  State(const Model& source, const Options& options, const Survey& survey)
      : model(source, options, survey) {
    use_pipeline([&](const Pipeline& pipeline) { margin = pipeline.margin(); });
  }

  template <typename Task>
  void use_pipeline(const Task& task) const {
    pipelines.use([&] { return std::make_unique<Pipeline>(model, Pipeline::End::pixels); }, task);
  }

  PreparedModel model;
  int margin = 0;
  mutable Pool<Pipeline> pipelines;
  mutable Pool<TileBuffers> buffers;
};

Enhancer::Enhancer(const Model& model, const Options& options, const Survey& survey)
    : state_(std::make_unique<State>(model, options, survey)) {}

Enhancer::~Enhancer() = default;

int Enhancer::margin() const { return state_->margin; }

Rect Enhancer::input_area(const Rect& area) const {
  return area.grown(margin()).intersection(Rect::of(state_->model.size));
}

void Enhancer::render(const Pixels& input, const Pixels& output) const {
  const Rect& area = output.area;
  if (state_->model.options.strength == 0) {
    for (int y = area.y; y < area.bottom(); ++y) {
      std::memcpy(output.at(area.x, y), input.at(area.x, y),
                  static_cast<size_t>(area.width) * output.format.pixel_bytes());
    }
    return;
  }
  state_->use_pipeline([&](Pipeline& pipeline) {
    for (const Rect& strip : tiles_of(area, {kTileWidth, area.height})) {
      pipeline.render(input, {output.at(strip.x, strip.y), output.row_bytes, output.format, strip});
    }
  });
}

void Enhancer::render(const PixelSource& photo, const Rect& area,
                      const std::function<void(const Pixels& tile)>& write,
                      const ParallelFor& parallel_for) const {
  Size most{kTileWidth, kTileBytes / (kTileWidth * photo.format.pixel_bytes())};
  // Even a small photo gives a second core something to do.
  if (area.size().area() > kLeastSharedArea && area.width <= kTileWidth) {
    most.height = std::min(most.height, (area.height + 1) / 2);
  }
  const std::vector<Rect> tiles = tiles_of(area, most);
  parallel_for(static_cast<int>(tiles.size()), [&](int index) {
    state_->buffers.use(std::make_unique<TileBuffers>, [&](TileBuffers& buffers) {
      const Pixels output = buffers.output.view(photo.format, tiles[index]);
      render(buffers.input.read(photo, input_area(tiles[index])), output);
      write(output);
    });
  });
}

ToneInput Enhancer::tone_input(const PixelSource& photo, const Rect& area) const {
  PixelBuffer buffer;
  return Pipeline(state_->model, Pipeline::End::tone_input)
      .tone_input(buffer.read(photo, input_area(area)), area);
}

Image enhance(const Model& model, const Options& options, const Image& image,
              const ParallelFor& parallel_for) {
  const PixelSource photo = source_of(image);
  const Enhancer enhancer(
      model, options, model.stages ? survey_photo(photo, parallel_for) : Survey{photo.size, {}});
  Image result(image.size());
  enhancer.render(
      photo, Rect::of(photo.size),
      [&](const Pixels& tile) { paste(tile, tile.area.x, tile.area.y, result); }, parallel_for);
  return result;
}

}  // namespace quatlight
