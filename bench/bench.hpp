#pragma once

#include <ctime>
#include <nlohmann/json.hpp>

namespace parlor::bench {

/// The processor time that the program has used, in milliseconds.
inline double cpu_ms() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// The most memory that the program has had resident.
double peak_rss_mb();

struct RoyaleWorkload {
  int players = 100;
  bool brawl = false;
  bool bots = false;
  int team_size = 1;
};
nlohmann::json royale(const RoyaleWorkload& workload);

}  // namespace parlor::bench
