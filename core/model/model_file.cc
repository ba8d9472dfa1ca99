#include "core/model/model_file.h"

#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <cstring>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/model/check_model.h"

namespace quatlight {
namespace {

static_assert(std::endian::native == std::endian::little, "the file is little-endian");

using Json = nlohmann::json;

constexpr int kVersion = 1;
constexpr size_t kLengthBytes = sizeof(uint64_t);
constexpr size_t kLargestHeader = 65'536;
constexpr int kDeepestNesting = 8;
constexpr std::string_view kProvenancePrefix = "provenance.";

// A fuzzer cannot forge a checksum, and would never get changed weights as far as a render.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr bool kFuzzing = true;
#else
constexpr bool kFuzzing = false;
#endif

// In the enumerations' order.
constexpr std::array kProducts{"real", "hamilton", "sandwich", "split-sandwich"};
constexpr std::array kActivations{"none", "relu", "hardtanh", "tanh"};
constexpr std::array kLinkKinds{"convolution", "strided", "transposed", "skip", "mean", "factor"};

[[noreturn]] void fail_as_damaged(std::string_view cause) {
  throw Error(fmt::format("the model file is damaged: {}", cause));
}

[[noreturn]] void fail_as_foreign() { throw Error("this is not a Quatlight model file"); }

void check_sizes(size_t file_bytes, size_t header_bytes) {
  if (file_bytes > kLargestModelFile) {
    throw Error(fmt::format("a model file may have at most {} bytes", kLargestModelFile));
  }
  if (header_bytes > kLargestHeader) {
    throw Error(fmt::format("a model file's header may have at most {} bytes", kLargestHeader));
  }
}

// FNV-1a. A flipped bit in a weight would otherwise change pictures silently.
std::string checksum(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

Json parse_json(std::string_view text) {
  return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
    if (depth > kDeepestNesting) fail_as_damaged("its header is nested too deeply");
    return true;
  });
}

int count_in(const Json& value) {
  if (!value.is_number_unsigned() || value.get<uint64_t>() > INT32_MAX) {
    fail_as_damaged("a size in its header is out of range");
  }
  return value.get<int>();
}

template <typename Enum, size_t N>
Enum named(const std::array<const char*, N>& names, const Json& name) {
  const auto found = std::ranges::find(names, name.get<std::string>());
  if (found == names.end()) fail_as_damaged("it has a layer of an unknown kind");
  return static_cast<Enum>(found - names.begin());
}

Json describe(const Network& network) {
  Json layers = Json::array();
  for (const Layer& layer : network.layers) {
    Json links = Json::array();
    for (const Link& link : layer.links) {
      links.push_back({{"from", link.from},
                       {"kind", kLinkKinds[static_cast<size_t>(link.kind)]},
                       {"kernel", link.kernel}});
    }
    layers.push_back({{"maps", layer.maps},
                      {"activation", kActivations[static_cast<size_t>(layer.activation)]},
                      {"links", links}});
  }
  return {{"product", kProducts[static_cast<size_t>(network.product)]},
          {"inputs", network.input_maps},
          {"layers", layers}};
}

Network described_by(const Json& description) {
  Network network;
  network.product = named<Product>(kProducts, description.at("product"));
  for (const Json& maps : description.at("inputs")) network.input_maps.push_back(count_in(maps));
  for (const Json& entry : description.at("layers")) {
    Layer layer{
        count_in(entry.at("maps")), named<Activation>(kActivations, entry.at("activation")), {}};
    for (const Json& link : entry.at("links")) {
      layer.links.push_back({count_in(link.at("from")),
                             named<LinkKind>(kLinkKinds, link.at("kind")),
                             count_in(link.at("kernel"))});
    }
    network.layers.push_back(std::move(layer));
  }
  return network;
}

Json tensor_entry(size_t offset, size_t count) {
  return {{"dtype", "F32"},
          {"shape", Json::array({count})},
          {"data_offsets", Json::array({offset, offset + count * sizeof(float)})}};
}

void read_parameters(const Json& tensor, std::string_view data, Network& network) {
  const size_t offset = count_in(tensor.at("data_offsets").at(0));
  const size_t count = network.parameter_count();
  if (tensor != tensor_entry(offset, count)) fail_as_damaged("its weights do not fit its layers");
  if (offset + count * sizeof(float) > data.size()) fail_as_damaged("it is cut short");
  network.parameters.resize(count);
  std::memcpy(network.parameters.data(), &data[offset], count * sizeof(float));
}

void check_version(const std::string& text) {
  int version = 0;
  std::from_chars(text.data(), text.data() + text.size(), version);
  if (version > kVersion) {
    throw Error(
        fmt::format("the model file has format version {}, and needs a newer Quatlight: this one "
                    "reads up to {}",
                    version, kVersion));
  }
  if (version < 1 || text != std::to_string(version)) fail_as_damaged("it has no valid version");
}

Model read_model(const Json& header, std::string_view data) {
  const Json metadata = header.value("__metadata__", Json::object());
  if (metadata.value("format", "") != "quatlight") fail_as_foreign();
  check_version(metadata.at("version").get<std::string>());

  Model model;
  if (header.contains("light") || header.contains("noise")) model.stages.emplace();
  for_each_network(model, [&](const std::string& name, Network& network) {
    network = described_by(parse_json(metadata.at("network." + name).get<std::string>()));
  });
  check_model_layers(model);
  for_each_network(model, [&](const char* name, Network& network) {
    read_parameters(header.at(name), data, network);
  });
  check_model(model);
  if (metadata.at("checksum") != checksum(data) && !kFuzzing)
    fail_as_damaged("its checksum does not match");

  for (const auto& entry : metadata.items()) {
    if (!entry.key().starts_with(kProvenancePrefix)) continue;
    model.provenance[entry.key().substr(kProvenancePrefix.size())] =
        entry.value().get<std::string>();
  }
  return model;
}

}  // namespace

Model parse_model(std::string_view bytes) {
  if (bytes.empty()) throw Error("the model file is empty");
  if (bytes.size() <= kLengthBytes || bytes[kLengthBytes] != '{') fail_as_foreign();
  uint64_t header_bytes = 0;
  std::memcpy(&header_bytes, bytes.data(), kLengthBytes);
  check_sizes(bytes.size(), header_bytes);
  bytes.remove_prefix(kLengthBytes);
  if (header_bytes > bytes.size()) fail_as_damaged("it is cut short");
  try {
    return read_model(parse_json(bytes.substr(0, header_bytes)), bytes.substr(header_bytes));
  } catch (const Json::exception&) {
    fail_as_damaged("its header cannot be read");
  }
}

std::string serialise_model(const Model& model) {
  check_model(model);
  Json header;
  Json metadata{{"format", "quatlight"}, {"version", std::to_string(kVersion)}};
  std::string data;
  for_each_network(model, [&](const std::string& name, const Network& network) {
    metadata["network." + name] = describe(network).dump();
    header[name] = tensor_entry(data.size(), network.parameters.size());
    data.append(reinterpret_cast<const char*>(network.parameters.data()),
                network.parameters.size() * sizeof(float));
  });
  metadata["checksum"] = checksum(data);
  for (const auto& [key, value] : model.provenance) {
    metadata[std::string(kProvenancePrefix) + key] = value;
  }
  header["__metadata__"] = metadata;

  // Provenance may quote file names, which need not be valid UTF-8.
  std::string text = header.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.resize((text.size() + kLengthBytes - 1) / kLengthBytes * kLengthBytes, ' ');
  const uint64_t header_bytes = text.size();
  check_sizes(kLengthBytes + text.size() + data.size(), header_bytes);
  return std::string(reinterpret_cast<const char*>(&header_bytes), kLengthBytes) + text + data;
}

}  // namespace quatlight
