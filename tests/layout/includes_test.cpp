#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace noisewire {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

/// From the bottom up. A folder includes from itself and from the layers before its own.
const std::vector<Names> kLayers = {
    {"common/support", "common/math", "common/bits"},
    {"common/random", "common/spec"},
    {"common/noise", "common/compression", "common/picture"},
    {"common/codes", "common/theory"},
    {"common/inference", "common/source"},
    {"common/measure"},
    {"common/foreign"},
    {"common/app"},
    {"common/net", "report"},
    {"sender", "channel", "receiver"},
    {"cli"},
    {"library", "mpi"},
};

struct Include {
  std::string file, header;
  bool quoted = false;
};

std::vector<Include> includes_under(const std::string& folder) {
  constexpr std::string_view kDirective = "#include ";
  const fs::path root = NOISEWIRE_SOURCE;
  std::vector<Include> found;
  for (const fs::path& path : fs::recursive_directory_iterator(root / folder)) {
    if (path.extension() != ".h" && path.extension() != ".cpp") continue;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with(kDirective)) continue;
      const std::size_t first = kDirective.size() + 1, end = line.find_first_of("\">", first);
      found.push_back({path.lexically_relative(root), line.substr(first, end - first), line[first - 1] == '"'});
    }
  }
  return found;
}

bool starts_with_any(const std::string& path, const Names& starts) {
  return std::ranges::any_of(starts, [&](const std::string& start) { return path.starts_with(start); });
}

TEST(Includes, PointOneWay) {
  Names below = {"noisewire.pb.h"};
  for (const Names& layer : kLayers) {
    for (const std::string& folder : layer) {
      for (const auto& [file, header, quoted] : includes_under(folder)) {
        if (!quoted || header.starts_with(folder + '/')) continue;
        EXPECT_TRUE(starts_with_any(header, below)) << file << " includes " << header << ", which is not below it";
      }
    }
    for (const std::string& folder : layer) below.push_back(folder + '/');
  }
}

TEST(Includes, EveryFolderOfCommonHasALayer) {
  for (const fs::path& path : fs::directory_iterator(NOISEWIRE_SOURCE "/common")) {
    if (!fs::is_directory(path)) continue;
    EXPECT_THAT(kLayers, testing::Contains(testing::Contains("common/" + path.filename().string())));
  }
}

TEST(Includes, TheSimulationKnowsNothingOfSocketsProtocolBuffersOrLogging) {
  const Names plumbing = {"boost/asio", "sys/socket.h", "google/protobuf/", "noisewire.pb.h", "spdlog/"};
  for (const Include& each : includes_under("common")) {
    if (starts_with_any(each.file, {"common/app/", "common/net/"})) continue;
    EXPECT_FALSE(starts_with_any(each.header, plumbing)) << each.file << " includes " << each.header;
  }
}

}  // namespace
}  // namespace noisewire
