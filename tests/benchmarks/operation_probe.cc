// Times one GEGL operation from buffer to buffer, and prints the result as JSON.
#include <fmt/core.h>
#include <gegl.h>
#include <sys/resource.h>

#include <CLI/CLI.hpp>

#include <fstream>

#include "tests/benchmarks/timing.h"

namespace quatlight::benchmarks {
namespace {

struct Settings {
  std::string photo;
  std::string chain;
  std::string format = "R'G'B' u8";
  std::pair<int, int> size{6000, 4000};
  int threads = 2;
  int chunk = 0;
  int runs = 3;
  bool avx2 = false;
  bool slider = false;
};

GeglBuffer* repeated_photo(const Settings& settings) {
  GeglNode* graph = gegl_node_new();
  GeglNode* load =
      gegl_node_new_child(graph, "operation", "gegl:load", "path", settings.photo.c_str(), nullptr);
  GeglRectangle place = gegl_node_get_bounding_box(load);
  if (place.width == 0) throw std::runtime_error("cannot read " + settings.photo);
  const Babl* format = babl_format(settings.format.c_str());
  const int row_bytes = place.width * babl_format_get_bytes_per_pixel(format);
  std::vector<char> pixels(static_cast<size_t>(row_bytes) * place.height);
  gegl_node_blit(load, 1, &place, format, pixels.data(), row_bytes, GEGL_BLIT_DEFAULT);
  g_object_unref(graph);

  const GeglRectangle whole{0, 0, settings.size.first, settings.size.second};
  GeglBuffer* buffer = gegl_buffer_new(&whole, format);
  for (place.y = 0; place.y < whole.height; place.y += place.height) {
    for (place.x = 0; place.x < whole.width; place.x += place.width) {
      gegl_buffer_set(buffer, &place, 0, format, pixels.data(), row_bytes);
    }
  }
  return buffer;
}

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

struct Cost {
  double seconds;
  double megabytes;
};

Cost render(GeglNode* node, GeglBuffer* input, int chunk) {
  const GeglRectangle whole = *gegl_buffer_get_extent(input);
  GeglBuffer* output = gegl_buffer_new(&whole, gegl_buffer_get_format(input));
  const int step = chunk > 0 ? chunk : std::max(whole.width, whole.height);
  const double seconds = seconds_for([&] {
    for (int y = 0; y < whole.height; y += step) {
      for (int x = 0; x < whole.width; x += step) {
        const GeglRectangle part{x, y, std::min(step, whole.width - x),
                                 std::min(step, whole.height - y)};
        gegl_node_blit_buffer(node, output, &part, 0, GEGL_ABYSS_NONE);
      }
    }
  });
  const double result_bytes = 1.0 * whole.width * whole.height *
                              babl_format_get_bytes_per_pixel(gegl_buffer_get_format(output));
  const Cost cost{seconds, peak_megabytes() - result_bytes / 1e6};
  g_object_unref(output);
  return cost;
}

// The graph is new each time, so that nothing is kept from the last run.
Cost run_once(const Settings& settings, GeglBuffer* input) {
  GeglNode* graph = gegl_node_new();
  GeglNode* source =
      gegl_node_new_child(graph, "operation", "gegl:buffer-source", "buffer", input, nullptr);
  GeglNode* end = gegl_node_new_child(graph, "operation", "gegl:nop", nullptr);
  gegl_node_link(source, end);
  GError* error = nullptr;
  gegl_create_chain(settings.chain.c_str(), source, end, 0, 1, nullptr, &error);
  if (error != nullptr) throw std::runtime_error(error->message);
  GeglNode* filter = gegl_node_get_producer(end, "input", nullptr);

  Cost cost = render(filter, input, settings.chunk);
  if (settings.slider) {
    gegl_node_set(filter, "strength", 1.1, nullptr);
    cost = render(filter, input, settings.chunk);
  }
  g_object_unref(graph);
  return cost;
}

void probe(const Settings& settings) {
  if (settings.avx2) stop_at_avx2();
  // gegl:shadows-highlights is shown only to programs that declare this licence.
  g_object_set(gegl_config(), "application-license", "GPL3", nullptr);
  gegl_init(nullptr, nullptr);
  g_object_set(gegl_config(), "threads", settings.threads, "tile-cache-size", guint64{16} << 30,
               nullptr);
  GeglBuffer* input = repeated_photo(settings);
  std::ofstream("/proc/self/clear_refs") << 5;  // forgets the peak so far
  const double megabytes_before = peak_megabytes();
  auto [seconds, megabytes] = run_once(settings, input);
  for (int run = 1; run < settings.runs; ++run) {
    seconds = std::min(seconds, run_once(settings, input).seconds);
  }
  fmt::print("{{\"seconds\": {}, \"megabytes\": {}}}\n", seconds, megabytes - megabytes_before);
  g_object_unref(input);
}

}  // namespace
}  // namespace quatlight::benchmarks

int main(int argc, char** argv) try {
  quatlight::benchmarks::Settings settings;
  CLI::App app("Times one GEGL operation");
  app.add_option("photo", settings.photo, "Repeated to fill the size")->required();
  app.add_option("chain", settings.chain, "The operation and its properties")->required();
  app.add_option("--format", settings.format, "A babl format");
  app.add_option("--size", settings.size)->delimiter('x');
  app.add_option("--threads", settings.threads);
  app.add_option("--chunk", settings.chunk, "Ask for squares of this side");
  app.add_option("--runs", settings.runs);
  app.add_flag("--avx2", settings.avx2, "Keep Highway from anything wider");
  app.add_flag("--slider", settings.slider, "Time the render that follows a change of strength");
  CLI11_PARSE(app, argc, argv);
  quatlight::benchmarks::probe(settings);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
