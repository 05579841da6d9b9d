#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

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

INSTANTIATE_TEST_SUITE_P(Targets, Fuzzed, testing::Range(std::size_t{0}, targets().size()),
                         [](const auto& one) { return std::string(targets()[one.param].name); });

/// Each file's name begins with its target's. The sanitizers do most of the checking.
TEST(FuzzFindings, DoNoHarm) {
  int replayed = 0;
  for (const auto& file : std::filesystem::directory_iterator("tests/fuzz/findings")) {
    const std::string name = file.path().filename().string();
    const auto target = std::ranges::find(targets(), name.substr(0, name.find('-')), &Target::name);
    ASSERT_NE(target, targets().end()) << name;
    std::ifstream content(file.path(), std::ios::binary);
    EXPECT_NO_THROW(target->feed(Buffer(std::istreambuf_iterator<char>(content), {}))) << name;
    ++replayed;
  }
  EXPECT_GT(replayed, 0);
}

}  // namespace
}  // namespace parlor::fuzz
