#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <span>

#include "fuzz/targets.hpp"

namespace parlor::fuzz {
namespace {

class Fuzzed : public testing::TestWithParam<std::size_t> {
 protected:
  const Target& target = targets()[GetParam()];
};

/// A fuzzer that began from refused inputs would never get past the first check.
TEST_P(Fuzzed, AcceptsItsSeeds) {
  const std::vector<Buffer> seeds = target.seeds();
  ASSERT_FALSE(seeds.empty());
  for (std::size_t i = 0; i < seeds.size(); ++i) EXPECT_TRUE(target.feed(seeds[i])) << "seed " << i;
}

/// Seeds cut short, and whatever the fuzzer has found. The sanitizers do most of the checking.
TEST_P(Fuzzed, SurvivesDamagedInputs) {
  for (const Buffer& seed : target.seeds()) {
    for (const std::size_t size : {std::size_t{0}, seed.size() / 2, seed.size() * 9 / 10}) {
      EXPECT_NO_THROW(target.feed(std::span(seed).first(size))) << size << " of " << seed.size() << " bytes";
    }
  }
  std::error_code no_findings;
  const auto folder = std::filesystem::path("tests/fuzz/findings") / target.name;
  for (const auto& file : std::filesystem::directory_iterator(folder, no_findings)) {
    std::ifstream content(file.path(), std::ios::binary);
    EXPECT_NO_THROW(target.feed(Buffer(std::istreambuf_iterator<char>(content), {}))) << file.path();
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, Fuzzed, testing::Range(std::size_t{0}, targets().size()),
                         [](const auto& one) { return std::string(targets()[one.param].name); });

}  // namespace
}  // namespace parlor::fuzz
