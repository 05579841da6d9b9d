// Reading the parts that Classic's tables and Modern's share: patterns, items, mobs and themes.

#pragma once

#include <map>

#include "dungeon/sim/content.hpp"
#include "engine/content_reader.hpp"

namespace parlor::dungeon {

constexpr int largest_number = 9999;

std::vector<std::string> names_of(const std::vector<ContentValue>& values);
/// The kinds of a table, which the page knows by `group`.
std::vector<ContentValue> kinds_in(const ContentValue& all, std::string_view group);
std::vector<int> positive_numbers(const ContentValue& list, std::size_t min_size = 0);
/// Those from `first` to `last`.
void read_traits(const ContentValue& entry, Trait first, Trait last, Traits& traits);

class PartReader {
 public:
  void add_shapes(const ContentValue& table);
  /// All must be added before any mob or theme is read.
  void add_mobs(const std::vector<ContentValue>& mobs);

  /// It must cover the cell ahead.
  [[nodiscard]] Pattern hero_pattern(const ContentValue& parts) const;
  /// An item for each tier.
  [[nodiscard]] std::vector<Item> weapon(const ContentValue& entry) const;
  /// Without traits.
  [[nodiscard]] Item item(const ContentValue& entry, ItemKind kind) const;
  /// With Classic's keys.
  [[nodiscard]] Species species(const ContentValue& mob) const;
  /// Of two with one name, the later.
  [[nodiscard]] SpeciesId species_named(const ContentValue& name) const;
  [[nodiscard]] std::vector<SpeciesId> mob_list(const ContentValue& list, std::size_t min_size) const;
  [[nodiscard]] Theme theme(const ContentValue& entry) const;

 private:
  [[nodiscard]] Pattern pattern(const ContentValue& parts) const;
  [[nodiscard]] Pattern needed_pattern(const ContentValue& parts) const;

  std::map<std::string, std::vector<TilePos>> shapes_;
  std::vector<std::string> shape_names_;
  std::vector<ContentValue> mobs_;
  std::vector<std::string> latest_names_first_;
};

}  // namespace parlor::dungeon
