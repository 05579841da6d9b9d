#pragma once

#include <CLI/CLI.hpp>
#include <ctime>
#include <functional>
#include <nlohmann/json.hpp>

namespace parlor::bench {

/// The processor time that the program has used, in milliseconds.
inline double cpu_ms() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// The most memory that the program has had resident.
double peak_rss_mb();

using Print = std::function<void(const nlohmann::json&)>;

/// Each game's folder defines one of these, which adds its command.
void add_royale(CLI::App& app, const Print& print);
void add_towers(CLI::App& app, const Print& print);
void add_voxel(CLI::App& app, const Print& print);
void add_dungeon(CLI::App& app, const Print& print);

void add_packs(CLI::App& app, const Print& print);
/// These drive the `parlor` that is beside this program.
void add_load(CLI::App& app, const Print& print);
void add_soak(CLI::App& app, const Print& print);
void add_statements(CLI::App& app, const Print& print);

}  // namespace parlor::bench
