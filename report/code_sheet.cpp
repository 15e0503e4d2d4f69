#include "report/code_sheet.h"

#include "report/figures.h"
#include "report/json_fields.h"
#include "report/text_layout.h"

namespace noisewire {

std::string code_sheet(const Made<Code>& code) {
  const Shape shape = code->shape();
  const std::string over = fmt::format(", and {} more in each block", format_count(shape.block_remainder));
  std::vector<std::pair<std::string, std::string>> rows = {
      {"code", code.spec},
      {"k", format_count(shape.k)},
      {"n", format_count(shape.n) + (shape.block_remainder > 0 ? over : "")},
      {"rate", fmt::format("{:.6g}", shape.rate())}};
  if (shape.block_frames > 1) {
    rows.emplace_back("block", fmt::format("{} frames in {} channel bits", format_count(shape.block_frames),
                                           format_count(shape.block_channel_bits())));
  }
  for (const auto& [label, text] : code->conventions()) rows.emplace_back(label, text);
  for (const Export& table : code->exports()) rows.emplace_back("--export " + table.name, table.help);
  return list_rows(rows);
}

std::string code_sheet_as_json(const Made<Code>& code) {
  const Shape shape = code->shape();
  Json conventions = Json::array(), exports = Json::array();
  for (const auto& [label, text] : code->conventions()) conventions.push_back({{"label", label}, {"text", text}});
  for (const Export& table : code->exports()) exports.push_back({{"name", table.name}, {"help", table.help}});
  return dump_json({{"code", code.spec},
                    {"n", shape.n},
                    {"k", shape.k},
                    {"rate", shape.rate()},
                    {"block_frames", shape.block_frames},
                    {"delay_bits", shape.block_channel_bits()},
                    {"conventions", conventions},
                    {"exports", exports}});
}

}  // namespace noisewire
