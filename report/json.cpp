#include "report/json.h"

#include <boost/algorithm/string/replace.hpp>

#include "common/support/input_file.h"
#include "common/support/lines.h"
#include "common/support/text.h"
#include "report/fields.h"
#include "report/json_fields.h"

namespace noisewire {
namespace {

constexpr std::uint64_t kMaxResultsBytes = std::uint64_t{256} << 20;

void flatten(const Json& object, const std::string& prefix, Json& row) {
  for (const auto& [name, value] : object.items()) {
    if (value.is_object()) {
      flatten(value, prefix + name + "_", row);
    } else if (!value.is_array()) {
      row[name == "value" ? prefix.substr(0, prefix.size() - 1) : prefix + name] = value;
    }
  }
}

std::string csv_cell(const Json& value) {
  if (value.is_null()) return {};
  if (!value.is_string()) return value.dump();
  std::string text = printable(value.get<std::string>());
  // A spreadsheet would run text that starts like a formula.
  if (text.find_first_of("=+-@") == text.find_first_not_of(' ') && !text.empty()) text.insert(0, "'");
  return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

void check_consistent(const Results& results) {
  for (const PointResult& point : results.points) {
    if (point.code.empty() || point.channel.empty()) throw BadInput("a point lacks its code or its channel");
    for (const Estimate& estimate : {point.ber, point.fer, point.packet_loss.value_or(Estimate())})
      if (estimate.value && !(estimate.low && estimate.high)) throw BadInput("a rate lacks its interval");
    if (point.detail && (point.detail->stretches.size() > Detail::kStretchBits + 1 ||
                         point.detail->errors_after.size() > Detail::kMostIterations))
      throw BadInput("a point's detail is too long");
  }
  for (const Curve& curve : results.curves) {
    const auto missing = [&](std::uint64_t index) { return index >= results.points.size(); };
    if (curve.points.size() != curve.values.size() || std::ranges::any_of(curve.points, missing))
      throw BadInput("a curve does not match the points");
  }
}

}  // namespace

std::string to_json(Results results, JsonLayout layout) {
  Json document = JsonWriter::write(results);
  if (!results.points.empty() && results.points.back().file)
    document["file"] = JsonWriter::write(results.points.back().file);
  return dump_json(document, layout == JsonLayout::kIndented ? 2 : -1);
}

std::string to_csv(Results results) {
  std::vector<Json> rows(results.points.size());
  for (std::size_t at = 0; at < rows.size(); ++at) {
    results.points[at].checkpoint.reset();
    results.points[at].detail.reset();
    flatten(JsonWriter::write(results.points[at]), "", rows[at]);
  }
  for (const Curve& curve : results.curves) {
    for (std::size_t at = 0; at < curve.points.size(); ++at)
      rows[curve.points[at]].update({{"sweep_key", curve.key}, {"sweep_value", curve.values[at]}});
  }
  Json columns = Json::object();
  for (const Json& row : rows) columns.update(row);

  std::string csv;
  const auto add_line = [&](const auto& cell_of) {
    for (const auto& column : columns.items()) csv += cell_of(column.key()) + ',';
    if (!csv.empty()) csv.back() = '\n';
  };
  add_line([](const std::string& name) { return name; });
  for (Json& row : rows) add_line([&](const std::string& name) { return csv_cell(row[name]); });
  return csv;
}

Results read_results(const std::filesystem::path& path) {
  return parse_results(read_whole_file(path, kMaxResultsBytes), path.string());
}

Results parse_results(std::string_view text, std::string_view name) {
  text = utf8_text(text, name);
  try {
    constexpr int kMaxDepth = 16;
    const Json document = Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
      if (depth > kMaxDepth) throw BadInput("it is nested too deeply");
      return true;
    });
    if (!document.contains("format") || !document.contains("points"))
      throw BadInput(R"(it lacks "format" or "points")");
    if (document["format"] != kResultsFormat)
      throw BadInput("it has format {}, and this version reads format {}", document["format"].dump(), kResultsFormat);
    Results results;
    JsonReader::read(document, "results", results);
    check_consistent(results);
    return results;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    const std::string_view cause = error.what();
    throw BadInput("{} is not a file of Noisewire's results: {}", name,
                   cause.starts_with("[json") ? cause.substr(cause.find("] ") + 2) : cause);
  }
}

}  // namespace noisewire
