#include "cli/run_arguments.h"

#include "channel/channel_server.h"
#include "cli/experiment_file.h"
#include "cli/local_link.h"
#include "common/app/command_line.h"
#include "common/codes/catalogue.h"
#include "common/noise/catalogue.h"
#include "sender/options.h"

namespace noisewire {
namespace {

/// Whether any of these specs gives a value to the key of `sweep`.
bool set_in(const std::vector<std::string>& specs, const auto& catalogue, std::string_view kind,
            const std::string& sweep) {
  const std::string swept = normal_name(sweep.substr(0, sweep.find('=')));
  for (const std::string& text : specs) {
    for (const Spec& link : parse_chain(text)) {
      const std::vector<Param>& params = find_entry(catalogue, link.name, kind).about.params;
      for (const Spec::Setting& setting : link.settings) {
        const std::string& key = setting.key.empty() && !params.empty() ? params[0].key : setting.key;
        if (swept == key || swept == link.name + "." + key) return true;
      }
    }
  }
  return false;
}

}  // namespace

Option experiment_file_option() {
  return {"experiment", "FILE", "A TOML file of these options, which those given here override", Option::kPositional};
}

Arguments with_experiment_file(const Arguments& given) {
  if (!given.has("experiment")) return given;
  Arguments arguments = read_experiment_file(
      *given.text("experiment"),
      join_options({experiment_options(), {in_process_option(), output_option(), record_option()}}));
  // Choosing one of a pair of alternatives overrides the other too.
  for (const auto& [one, other] : {std::pair{"json", "csv"}, {"target-ber", "target-fer"}}) {
    if (given.has(one)) arguments.erase(other);
    if (given.has(other)) arguments.erase(one);
  }
  // So does a value for a key that the file sweeps.
  std::vector<std::string> sweeps = arguments.all("sweep");
  std::erase_if(sweeps, [&](const std::string& sweep) {
    return set_in(given.all("code"), code_catalogue(), "code", sweep) ||
           set_in(given.all("channel"), channel_catalogue(), "channel", sweep);
  });
  arguments.set("sweep", sweeps);
  arguments.override_with(given);
  return arguments;
}

}  // namespace noisewire
