// libFuzzer's way in. PARLOR_FUZZ names the target, and its seeds are written to the folder in the last
// argument.

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "fuzz/targets.hpp"

namespace {

const parlor::fuzz::Target& chosen() {
  static const parlor::fuzz::Target& target = []() -> const parlor::fuzz::Target& {
    const char* name = std::getenv("PARLOR_FUZZ");  // NOLINT(concurrency-mt-unsafe): there is one thread.
    for (const auto& one : parlor::fuzz::targets()) {
      if (name != nullptr && one.name == name) return one;
    }
    fmt::print(stderr, "The targets are:");
    for (const auto& one : parlor::fuzz::targets()) fmt::print(stderr, " {}", one.name);
    fmt::print(stderr, "\n");
    std::_Exit(2);
  }();
  return target;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const std::filesystem::path corpus = (*argv)[*argc - 1];
  if (!std::filesystem::is_directory(corpus)) return 0;
  for (int number = 0; const parlor::Buffer& seed : chosen().seeds())
    std::ofstream(corpus / fmt::format("seed-{}", ++number), std::ios::binary) << parlor::text_of(seed);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen().feed({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
