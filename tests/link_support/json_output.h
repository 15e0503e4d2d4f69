#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/link_support/process.h"

namespace noisewire {

/// What `noisewire WORDS --json` prints, which must end with `status`.
inline nlohmann::json ask(const Words& words, int status = 0) {
  const Outcome outcome = noisewire(words + Words{"--json"});
  EXPECT_EQ(outcome.status, status) << outcome.err;
  return nlohmann::json::parse(outcome.out);
}

/// Each point, without what depends on the clock or on whether it was saved.
inline nlohmann::json counts_in(const nlohmann::json& document) {
  nlohmann::json points = document.at("points");
  for (auto& point : points)
    for (const char* timed : {"seconds", "bits_per_second", "checkpoint", "detail"}) point.erase(timed);
  return points;
}

/// Exit status 2, nothing on stdout, and one line that has `cause` in it.
inline void expect_refusal(const Words& words, const std::string& cause) {
  const Outcome outcome = noisewire(words);
  EXPECT_EQ(outcome.status, 2) << testing::PrintToString(words);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
}

}  // namespace noisewire
