#include "towers/io/progress.hpp"

#include <nlohmann/json.hpp>

#include "core/mapped.hpp"
#include "towers/errors.hpp"
#include "towers/io/save_format.hpp"
#include "towers/shared/map_text.hpp"
#include "towers/shared/traits.hpp"

namespace parlor::towers {

namespace {

using nlohmann::json;
using Ranks = std::array<std::size_t, upgrade_names.size()>;

constexpr std::size_t most_upgrades_bytes = 1024;

struct MapRecord {
  int stars = 0;  ///< The best on any difficulty.
  bool hard_won = false;
  bool challenge_won = false;
};

MapRecord record_on(std::string_view map_id, const Progress& progress) {
  const auto stars = [&](Difficulty difficulty) {
    const auto found = progress.stars.find(score_board(Mode::campaign, map_id, difficulty));
    return found != progress.stars.end() ? found->second : 0;
  };
  return {std::max({stars(Difficulty::easy), stars(Difficulty::normal), stars(Difficulty::hard)}),
          stars(Difficulty::hard) > 0, stars(Difficulty::challenge) > 0};
}

/// Only the built-in maps count, since anybody can make an easy one.
int stars_earned(const Progress& progress) {
  int total = 0;
  for (const BuiltInMap& map : built_in_maps()) {
    const auto [stars, hard_won, challenge_won] = record_on(map.id, progress);
    total += stars + static_cast<int>(hard_won) + static_cast<int>(challenge_won);
  }
  return total;
}

std::optional<Ranks> read_chosen_ranks(std::string_view content) {
  const json file = json::parse(content, nullptr, /*allow_exceptions=*/false);
  if (!file.is_object() || file.value("version", json()) != 1 || !file.value("ranks", json()).is_object())
    return std::nullopt;
  Ranks ranks{};
  for (const auto& [name, rank] : file["ranks"].items()) {
    const auto upgrade = std::ranges::find(upgrade_names, name);
    if (upgrade == upgrade_names.end() || !rank.is_number_unsigned()) return std::nullopt;
    ranks[upgrade - upgrade_names.begin()] = rank.get<std::size_t>();
  }
  return ranks;
}

struct Holdings {
  Ranks ranks{};
  int spent = 0;
};

Holdings holdings_of(const Rulebook& rules, const Progress& progress) {
  const Ranks chosen = read_chosen_ranks(text_of(progress.choices)).value_or(Ranks{});
  const int earned = stars_earned(progress);
  Holdings held;
  for (std::size_t upgrade = 0; upgrade < chosen.size(); ++upgrade) {
    for (const UpgradeRank& rank : rules.upgrades[upgrade]) {
      if (held.ranks[upgrade] == chosen[upgrade] || held.spent + rank.stars > earned) break;
      ++held.ranks[upgrade];
      held.spent += rank.stars;
    }
  }
  return held;
}

json describe_mission(const Mission& mission, const Progress& progress) {
  const Scenario& scenario = mission.scenario;
  const Challenge& challenge = mission.challenge;
  std::vector<std::string> enemies;
  std::string boss;
  for (const Wave& wave : scenario.waves) {
    for (const Group& group : wave.groups) {
      if (!group.kind) continue;
      const EnemyKind& kind = scenario[*group.kind];
      if (kind.is_boss) boss = kind.id;
      if (std::ranges::count(enemies, kind.id) == 0) enemies.push_back(kind.id);
    }
  }
  const MapRecord record = record_on(mission.id(), progress);
  return {{"id", mission.id()},
          {"region", mission.region},
          {"x", mission.marker.x},
          {"y", mission.marker.y},
          {"waves", scenario.waves.size()},
          {"boss", boss},
          {"enemies", enemies},
          {"stars", record.stars},
          {"hard_won", record.hard_won},
          {"challenge_won", record.challenge_won},
          {"challenge",
           {{"towers", challenge.towers},
            {"castle", challenge.castle},
            {"heroes", challenge.has_heroes},
            {"spells", challenge.has_spells}}}};
}

json describe_tower(const TowerKind& kind) {
  json branches = json::array();
  for (const TowerLevel& level : kind.levels) {
    if (!level.branch.empty()) branches.push_back(level.branch);
  }
  return {{"id", kind.id}, {"branches", branches}};
}

}  // namespace

FileKind upgrades_file_kind() {
  const auto inspect = [](std::string_view content) -> std::expected<json, Errors> {
    if (!read_chosen_ranks(content)) return std::unexpected(Errors{errors::bad_upgrades()});
    return json::object();
  };
  return {.name = std::string(upgrades_kind),
          .extensions = {".upgrades"},
          .max_bytes = most_upgrades_bytes,
          .inspect = inspect};
}

Upgrades upgrades_of(const Rulebook& rules, const Progress& progress) {
  const Ranks ranks = holdings_of(rules, progress).ranks;
  Upgrades upgrades{};
  for (std::size_t upgrade = 0; upgrade < ranks.size(); ++upgrade) {
    if (ranks[upgrade] > 0) upgrades[upgrade] = rules.upgrades[upgrade][ranks[upgrade] - 1].amount;
  }
  return upgrades;
}

json describe_campaign(const Rulebook& rules, const Progress& progress) {
  const Scenario& usual = rules.campaign.front().scenario;
  const Holdings held = holdings_of(rules, progress);
  json upgrades = json::array();
  for (std::size_t upgrade = 0; upgrade < upgrade_names.size(); ++upgrade) {
    const auto ranks = mapped(rules.upgrades[upgrade], [](const UpgradeRank& rank) {
      return json{{"stars", rank.stars}, {"amount", rank.amount}};
    });
    upgrades.push_back({{"id", upgrade_names[upgrade]}, {"rank", held.ranks[upgrade]}, {"ranks", ranks}});
  }
  const auto describe_enemy = [](const EnemyKind& kind) {
    return json{{"id", kind.id}, {"boss", kind.is_boss}, {"traits", traits_of(kind)}};
  };
  return {
      {"stars", stars_earned(progress)},
      {"spent", held.spent},
      {"stages", mapped(rules.campaign, [&](const Mission& one) { return describe_mission(one, progress); })},
      {"upgrades", upgrades},
      {"towers", mapped(usual.towers, describe_tower)},
      {"enemies", mapped(usual.enemies, describe_enemy)},
      {"heroes", mapped(usual.heroes, [&](const HeroKind& hero) { return usual[hero.unit].id; })},
      {"spells", mapped(usual.spells, [&](PowerId spell) { return usual[spell].id; })},
      {"lands", land_names},
      {"coins", usual.terms.coins},
      {"waves",
       mapped(usual.waves, [&](const Wave& wave) { return write_wave(written_wave(wave, usual.enemies)); })}};
}

}  // namespace parlor::towers
