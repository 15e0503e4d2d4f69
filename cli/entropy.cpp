#include "cli/commands.h"
#include "common/app/program.h"
#include "common/app/taken_paths.h"
#include "common/support/cores.h"
#include "common/support/output_file.h"
#include "report/entropy_sections.h"
#include "report/page/entropy_page.h"

namespace noisewire {
namespace {

/// Counts, and the file whose bytes they count unless they were given as numbers.
struct Source {
  Source(const std::string& path, bool as_counts) : name(path == "-" ? "standard input" : path) {
    if (as_counts) {
      table = read_count_table(path);
    } else {
      bytes = count_file(file.emplace(path), usable_cores());
      table = table_of_bytes(bytes);
    }
  }

  std::string name;
  CountTable table;
  std::optional<InputFile> file;
  ByteCounts bytes{};
};

void refuse_conflicts(const Arguments& arguments, const std::string& path) {
  if (!arguments.has("file") && isatty(STDIN_FILENO) != 0) throw BadInput("a file is needed; --help shows an example");
  if (arguments.has("counts") && arguments.has("sample"))
    throw BadInput("--sample is for a file's bytes, not --counts");
  if (path == "-" && arguments.text("codebook-from") == "-") throw BadInput("standard input can be read only once");
  if (const auto page = arguments.text("html")) {
    TakenPaths taken;
    for (const std::string& input : {path, arguments.text("codebook-from").value_or(path)})
      taken.add("a file being read", input);
    taken.claim_for_output("html", *page);
  }
}

std::string page_of(const EntropyResult& result, const Source& source) {
  if (result.symbols == 0) return to_html(result, {}, {});
  return to_html(result, spread_of_draws(source.table.counts),
                 source.file ? spread_in_file(*source.file, source.bytes) : std::vector<BlockSpread>());
}

int entropy(const Arguments& arguments) {
  const std::string path = arguments.text("file").value_or("-");
  refuse_conflicts(arguments, path);
  const std::uint64_t sample_bytes = arguments.count("sample", 1, kMaxSampleBytes).value_or(kDefaultSampleBytes);
  std::optional<Source> other;
  if (arguments.has("codebook-from")) other.emplace(*arguments.text("codebook-from"), arguments.has("counts"));

  const Source source(path, arguments.has("counts"));
  EntropyResult result = entropy_of_table(source.name, source.table);
  if (other) result.codebook_from = borrow_codebook(source.table, other->name, other->table);
  if (source.file) {
    result.sampled = sample_file(*source.file, source.bytes, sample_bytes);
    source.file->check_unchanged();
  }
  if (arguments.has("html")) write_whole_file(*arguments.text("html"), page_of(result, source));
  print_result(arguments.has("json") ? to_json(std::move(result)) : to_text(sections_of(result)));
  return kDone;
}

}  // namespace

Command entropy_command() {
  return {.name = "noisewire entropy",
          .summary = "Estimates a source's entropy, and shows how near the source coders come to it.",
          .example = "printf ELEVENELVES | noisewire entropy --html entropy.html",
          .options = {{"file", "FILE", "What to measure (default: standard input)", Option::kPositional},
                      {"counts", "", "Read counts of symbols, as numbers, rather than count the bytes"},
                      {"codebook-from", "FILE", "Also the cost of a codebook made for this other file"},
                      {"sample", "BYTES", "Read this much for contexts and description lengths (default: 16 MiB)"},
                      {"html", "FILE", "Also write a page, with the Huffman tree and the typical set"},
                      {"json", "", "Print JSON instead of tables"}},
          .run = entropy};
}

}  // namespace noisewire
