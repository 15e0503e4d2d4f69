#include <noisewire/noisewire.h>

#include "cli/in_process_link.h"
#include "report/json.h"
#include "report/summary.h"
#include "sender/experiment.h"
#include "sender/link_runner.h"

namespace noisewire::api {
namespace {

ErrorRate error_rate(std::uint64_t errors, std::uint64_t trials, const Estimate& estimate) {
  return {errors, trials, estimate.value.value(), estimate.low.value(), estimate.high.value(), estimate.exact};
}

}  // namespace

PointReport run_point(const std::string& code, const std::string& channel, const RunOptions& options) {
  Arguments arguments;
  const auto give = [&](const char* name, const auto& value) {
    if (value) arguments.set(name, {fmt::format("{}", *value)});
  };
  give("code", &code);
  give("channel", &channel);
  give("bits", options.bits);
  give("errors", options.errors);
  give("seconds", options.seconds);
  give("seed", std::optional(options.seed));
  give("threads", options.threads);
  const Experiment experiment(arguments);
  const PointSpec& spec = experiment.plan.points.front().spec;

  LinkRunner runner(make_in_process_link({}), experiment.threads);
  const PointResult point = summarize(runner.run({.spec = spec, .rule = experiment.rule_for(spec)}));
  return {error_rate(point.bit_errors, point.info_bits, point.ber),
          error_rate(point.frame_errors, point.frames, point.fer),
          point.rate,
          point.capacity,
          point.problem,
          to_json({.seed = options.seed, .points = {point}}, JsonLayout::kIndented)};
}

}  // namespace noisewire::api
