// Waves as people write them: "8 goblin every 10, 4 orc every 14 from 2".

#pragma once

#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace parlor::towers {

constexpr int largest_group = 500;
constexpr int longest_wait = 10'000;
constexpr std::size_t most_groups = 12;
constexpr std::size_t most_waves = 100;
/// In place of an enemy's id: each is of a random kind.
constexpr std::string_view any_enemy = "any";

struct WrittenGroup {
  std::string enemy;
  int count = 0;
  int gap = 0;
  std::optional<std::size_t> entrance;  ///< From 0, though it is written from 1.
};
using WrittenWave = std::vector<WrittenGroup>;

struct WaveFault {
  enum class Kind : std::uint8_t { bad_group, bad_group_size, bad_wave_size };

  Kind kind = Kind::bad_group;
  std::string group;  ///< As it was written.
};

/// Letter case does not matter, nor which separators a spreadsheet has put between the words.
std::expected<WrittenWave, WaveFault> read_wave(std::string_view text);
std::string write_wave(const WrittenWave& wave);

std::string in_lower_case(std::string_view text);

}  // namespace parlor::towers
