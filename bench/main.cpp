#include <fmt/format.h>
#include <sys/resource.h>

#include "bench.hpp"

namespace parlor::bench {

double peak_rss_mb() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

namespace {

int run(int argc, char** argv) {
  CLI::App app("Measures the code that ships, and prints one JSON object. See docs/performance.md.",
               "parlor-bench");
  app.require_subcommand(1);

  const Print print = [](const nlohmann::json& figures) { fmt::print("{}\n", figures.dump()); };
  add_royale(app, print);
  add_towers(app, print);
  add_voxel(app, print);
  add_dungeon(app, print);
  add_packs(app, print);
  add_load(app, print);
  add_soak(app, print);
  add_statements(app, print);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return 0;
}

}  // namespace

}  // namespace parlor::bench

int main(int argc, char** argv) {
  try {
    return parlor::bench::run(argc, argv);
  } catch (const std::exception& failure) {
    fmt::print(stderr, "parlor-bench: {}\n", failure.what());
    return 1;
  }
}
