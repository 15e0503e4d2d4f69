#include <spdlog/spdlog.h>

#include "cli/commands.h"
#include "common/app/program.h"
#include "common/app/taken_paths.h"
#include "common/support/errors.h"
#include "common/support/output_file.h"
#include "common/support/text.h"
#include "report/json.h"
#include "report/merge.h"
#include "report/page/results_page.h"
#include "report/page/svg.h"
#include "report/terminal.h"

namespace noisewire {
namespace {

Results read_all(const std::vector<std::string>& paths) {
  if (paths.empty()) throw BadInput("a file of results is needed, from --save or --json; --help shows an example");
  Results results;
  for (const std::string& path : paths) {
    Results more = read_results(path);
    results.version = more.version;
    merge_into(results, std::move(more));
  }
  return results;
}

std::vector<Reference> read_references(const Arguments& arguments, const Results& results) {
  std::vector<Reference> references;
  for (const std::string& path : arguments.all("reference")) {
    if (!arguments.has("html") && !arguments.has("svg"))
      throw BadInput("--reference needs a plot: add --html or --svg");
    if (results.curves.empty()) throw BadInput("--reference needs the results of a --sweep, and these have none");
    references.push_back(read_reference(path));
  }
  return references;
}

/// ber.svg and "fer" make ber-fer.svg.
std::string beside(std::filesystem::path path, const std::string& suffix) {
  return path.replace_filename(path.stem().string() + "-" + suffix + path.extension().string());
}

/// Writes nothing unless every file can be written.
void write_plots(const Arguments& arguments, const Results& results, const std::vector<Plot>& plots) {
  TakenPaths taken;
  for (const char* input : {"results", "reference"})
    for (const std::string& path : arguments.all(input)) taken.add("an input", path);
  const auto html = arguments.text("html"), svg = arguments.text("svg");
  if (html) taken.claim_for_output("html", *html);
  if (svg && plots.empty()) throw BadInput("these results have no points to plot");
  std::vector<std::string> paths;
  for (std::size_t at = 0; svg && at < plots.size(); ++at)
    taken.claim_for_output("svg", paths.emplace_back(at == 0 ? *svg : beside(*svg, plots[at].name)));

  if (html) write_whole_file(*html, results_page(results, plots).html());
  for (std::size_t at = 0; at < paths.size(); ++at) {
    write_whole_file(paths[at], to_svg(plots[at].chart));
    spdlog::info("wrote {}", printable(paths[at] + ": " + plots[at].chart.title));
  }
}

int report(const Arguments& arguments) {
  const Results results = read_all(arguments.all("results"));
  const std::vector<Reference> references = read_references(arguments, results);
  const bool draws = arguments.has("html") || arguments.has("svg");
  if (draws) write_plots(arguments, results, plots_of(results, references));
  if (arguments.has("csv")) {
    print_result(to_csv(results));
  } else if (!draws) {
    print_report(results);
  }
  return kDone;
}

}  // namespace

Command report_command() {
  return {.name = "noisewire report",
          .summary = "Shows saved results as a table, a page, plots or CSV.",
          .example =
              "noisewire run --code hamming:7 --channel awgn --sweep ebn0=0:1:7 --save saved.json &&\n"
              "    noisewire report saved.json --html page.html",
          .options = {{"results", "FILE", "What --save or --json wrote; give several to compare", Option::kPositionals},
                      {"html", "FILE", "Write a page with plots"},
                      {"svg", "FILE", "Write the main plot here, and the others beside it"},
                      {"csv", "", "Print CSV instead of a table"},
                      {"reference", "FILE", "Also plot this CSV of swept values and error rates", Option::kRepeated}},
          .run = report};
}

}  // namespace noisewire
