#include "report/merge.h"

#include "report/crossing.h"

namespace noisewire {
namespace {

void add_line(std::optional<std::string>& lines, const std::optional<std::string>& line) {
  if (line) lines = lines ? *lines + '\n' + *line : *line;
}

}  // namespace

void merge_into(Results& results, Results more) {
  if (results.curves.empty()) results.target = more.target;
  more.target = results.target;
  for (Curve& curve : more.curves) {
    find_crossing(more, curve);  // Anew: the target may differ, and a run that was killed saved none.
    for (std::uint64_t& index : curve.points) index += results.points.size();
  }
  results.points.insert(results.points.end(), more.points.begin(), more.points.end());
  results.curves.insert(results.curves.end(), more.curves.begin(), more.curves.end());
  add_line(results.command, more.command);
  add_line(results.error, more.error);
}

}  // namespace noisewire
