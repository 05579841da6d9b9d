#include <fmt/format.h>
#include <sys/resource.h>

#include <CLI/CLI.hpp>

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

  RoyaleWorkload workload;
  CLI::App* command = app.add_subcommand("royale", "Survival2D's host, without sockets");
  command->add_option("--players", workload.players, "The map grows with their number")
      ->check(CLI::Range(8, 2000))
      ->capture_default_str();
  command->add_option("--team-size", workload.team_size, "Play in teams")
      ->check(CLI::IsMember({1, 2, 4}))
      ->capture_default_str();
  CLI::Option* brawl =
      command->add_flag("--brawl", workload.brawl, "Keep everybody inside a 3,000 px square");
  command->add_flag("--bots", workload.bots, "Instead, time a whole match of thinking bots")->excludes(brawl);
  command->callback([&] { fmt::print("{}\n", royale(workload).dump()); });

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
