#include "sender/experiment.h"

#include "common/app/command_line.h"
#include "common/app/shared_options.h"
#include "common/app/taken_paths.h"
#include "common/app/user_commands.h"
#include "sender/options.h"

namespace noisewire {
namespace {

constexpr std::uint64_t kDefaultBits = 1'000'000'000, kDefaultErrors = 200, kMostBits = 1'000'000'000'000'000'000;

void refuse_conflicts(const Arguments& arguments) {
  refuse_together(arguments, "json", "csv");
  refuse_together(arguments, "target-ber", "target-fer");
  refuse_together(arguments, "record", "save");
  refuse_together(arguments, "record", "rare");
  refuse_together(arguments, "rare", "packet-bytes");
  for (const Option& option : measuring_options()) refuse_together(arguments, "file", option.name);
  for (const Option& option : sending_options()) {
    if (arguments.has(option.name) && !arguments.has("file")) throw BadInput("--{} needs a file to send", option.name);
  }
}

/// No file that the run writes may be one that it reads, or that it writes for another purpose.
void check_outputs(const Arguments& arguments, const Plan& plan) {
  TakenPaths taken;
  if (arguments.has("file")) taken.add("the file being sent", *arguments.text("file"));
  if (arguments.has("experiment")) taken.add("the experiment file", *arguments.text("experiment"));
  for (const PlannedPoint& point : plan.points)
    for (const auto& [path, contents] : point.spec.attachments.held()) taken.add("a file that a spec names", path);
  for (const std::string name : {"output", "record", "save", "html"})
    if (const auto path = arguments.text(name)) taken.claim_for_output(name, *path);
}

StopRule stop_rule(const Arguments& arguments) {
  StopRule rule{arguments.count("bits", 1, kMostBits), arguments.count("errors", 1, kMostBits),
                arguments.real("seconds", 0.001, 1e9)};
  if (arguments.has("file") || rule.bits || rule.seconds) return rule;
  return {kDefaultBits, rule.errors.value_or(kDefaultErrors)};
}

Sending sending_of(const Arguments& arguments) {
  Sending sending;
  if (const auto name = arguments.text("compress"))
    sending.compression = &find_entry(source_coder_catalogue(), normal_name(*name), "source coder");
  if (!arguments.has("as")) return sending;
  const std::string form = normal_name(*arguments.text("as"));
  if (form != "pixels" && form != "bytes") throw BadInput("--as cannot be '{}'; it is pixels or bytes", form);
  sending.form = form == "pixels" ? Sending::kPixels : Sending::kBytes;
  return sending;
}

std::string reproducing_command(Arguments arguments) {
  for (const char* incidental : {"threads", "json", "csv", "save", "html"}) arguments.erase(incidental);
  std::vector<std::string> words = {"noisewire", "run"};
  if (arguments.has("file")) words = {"noisewire", "send", *arguments.text("file")};
  arguments.erase("file");
  for (std::string& word :
       arguments.words(join_options({experiment_options(), {command_option("encoder"), command_option("decoder")}})))
    words.push_back(std::move(word));
  return shell_line(words);
}

}  // namespace

Experiment::Experiment(const Arguments& arguments)
    : seed(given_seed(arguments).value_or(1)),
      rule(stop_rule(arguments)),
      default_cap(rule.bits && !arguments.has("bits")),
      default_errors(default_cap && !arguments.has("errors")),
      skips_clean_points(default_cap && !arguments.has("all-points")),
      rare(arguments.has("rare")),
      threads(given_threads(arguments)),
      encoder(user_command(arguments, "encoder")),
      file(arguments.text("file")),
      sending(sending_of(arguments)),
      save(arguments.text("save")),
      html(arguments.text("html")),
      command(reproducing_command(arguments)) {
  refuse_conflicts(arguments);
  for (const char* needed : {"code", "channel"}) arguments.required(needed);
  plan = make_plan(arguments.all("code"), arguments.all("channel"), arguments.all("sweep"),
                   arguments.text("assume").value_or(""));
  for (PlannedPoint& point : plan.points) {
    point.spec.seed = seed;
    point.spec.detail = save || html;
    point.spec.packet_bytes = arguments.count("packet-bytes", 1, kMaxPacketBytes).value_or(0);
    if (rare && !Point(point.spec).channel->make_tilted_noise(0))
      throw BadInput("--rare needs a channel without memory, such as bsc or awgn, not {}", point.spec.channel);
    // Each block has a weight of its own, so its errors must not depend on the noise in others.
    if (rare && (point.spec.learns() || !Point(point.spec).assumed->error_chain().memoryless()))
      throw BadInput("--rare needs an assumed channel without memory, such as bsc or awgn, not {}", point.spec.assume);
  }
  for (const std::string measure : {"ber", "fer"})
    if (const auto value = arguments.real("target-" + measure, 1e-300, 1)) target = {measure, *value};
  if (arguments.has("json")) format = kJson;
  if (arguments.has("csv")) format = kCsv;
  if (arguments.has("quiet")) format = kNothing;
  check_outputs(arguments, plan);
}

StopRule Experiment::rule_for(const PointSpec& spec) const {
  // A trace is heard out, since its start may not be like its end.
  return default_errors && Point(spec).channel->length() ? StopRule{.bits = rule.bits} : rule;
}

}  // namespace noisewire
