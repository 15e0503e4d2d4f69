#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "fuzz/targets.h"

namespace {

const noisewire::FuzzTarget* chosen = nullptr;

}  // namespace

/// The last argument is the folder of the corpus, whose name picks the target. It gets the seeds.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::filesystem::path last = (*argv)[*argc - 1];
  const std::filesystem::path corpus = std::filesystem::is_regular_file(last) ? last.parent_path() : last;
  const auto& targets = noisewire::fuzz_targets();
  const auto found = std::ranges::find(targets, corpus.filename().string(), &noisewire::FuzzTarget::name);
  if (found == targets.end()) {
    std::cerr << "The last argument is a folder, or a file in one, named after a target:\n";
    for (const auto& target : targets) std::cerr << "  " << target.name << '\n';
    std::exit(2);
  }
  chosen = &*found;
  std::filesystem::create_directories(corpus);
  for (int number = 0; const std::string& seed : chosen->seeds())
    std::ofstream(corpus / std::to_string(number++)) << seed;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  noisewire::accepts(*chosen, {bytes, size});
  return 0;
}
