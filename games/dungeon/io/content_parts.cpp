#include "dungeon/io/content_parts.hpp"

#include "core/mapped.hpp"
#include "dungeon/errors.hpp"
#include "engine/errors.hpp"

namespace parlor::dungeon {

namespace {

constexpr auto effect_names = std::to_array<std::string_view>(
    {"fire", "meteor", "frost", "spark", "venom", "shadow", "warp", "holy", "wind"});

PictureId picture(const ContentValue& name) { return sprite_at(name.one_of(sheet().names)); }

std::vector<PictureId> pictures(const ContentValue& names) { return mapped(names.list(1), picture); }

}  // namespace

std::vector<std::string> names_of(const std::vector<ContentValue>& values) {
  return mapped(values, [](const ContentValue& value) { return value.name(); });
}

/// Every item and mob is described to each page, and in each of a replay's segments, so a visitor adds few.
std::vector<ContentValue> kinds_in(const ContentValue& all, std::string_view group) {
  constexpr std::size_t most_added_by_a_visitor = 32;
  return all.kinds({.group = group,
                    .max_added = all.origin() == RulesOrigin::visitor ? most_added_by_a_visitor
                                                                      : ContentValue::max_list_size});
}

std::vector<int> positive_numbers(const ContentValue& list, std::size_t min_size) {
  return mapped(list.list(min_size), [](const ContentValue& one) { return one.whole(1, largest_number); });
}

void read_traits(const ContentValue& entry, Trait first, Trait last, Traits& traits) {
  constexpr int most_of_a_trait = 500;
  constexpr int thickest_gas = 12;
  using enum Trait;
  constexpr std::array distances{sight, range, push, pull, dash, perception, dim, noisy};
  for (std::size_t place = index(first); place <= index(last); ++place) {
    const auto trait = static_cast<Trait>(place);
    const int most = trait == gas ? thickest_gas : most_of_a_trait;
    traits[trait] =
        entry[trait_names[place]].whole(0, std::ranges::count(distances, trait) > 0 ? longest_reach : most);
  }
}

void PartReader::add_shapes(const ContentValue& table) {
  for (const ContentValue& shape : table.entries()) {
    shape_names_.push_back(shape.name());
    auto& cells = shapes_[normalize_name(shape.name())] = {};
    for (const ContentValue& cell : shape.in_packs(0, 49).list(1)) {
      if (const auto pair = cell.list(2); !pair.empty())
        cells.push_back(
            {pair[0].whole(-longest_reach, longest_reach), pair[1].whole(-longest_reach, longest_reach)});
    }
  }
}

void PartReader::add_mobs(const std::vector<ContentValue>& mobs) {
  mobs_.insert(mobs_.end(), mobs.begin(), mobs.end());
  latest_names_first_ = names_of(mobs_);
  std::ranges::reverse(latest_names_first_);
}

SpeciesId PartReader::species_named(const ContentValue& name) const {
  return static_cast<SpeciesId>(mobs_.size() - 1 - name.one_of(latest_names_first_));
}

Pattern PartReader::pattern(const ContentValue& parts) const {
  std::map<std::pair<int, int>, int> sums;
  for (const ContentValue& part : parts.in_packs(0, 4).list()) {
    const auto pair = part.list(2);
    if (pair.empty()) continue;
    const auto shape = shapes_.find(normalize_name(pair[0].text()));
    const int damage = pair[1].whole(0, largest_number);
    if (shape == shapes_.end()) {
      std::ignore = pair[0].one_of(shape_names_);
      continue;
    }
    for (const TilePos cell : shape->second) sums[{cell.x, cell.y}] += damage;
  }
  Pattern blows;
  for (const auto& [cell, damage] : sums)
    blows.push_back({{cell.first, cell.second}, std::min(damage, largest_number)});
  return blows;
}

Pattern PartReader::needed_pattern(const ContentValue& parts) const {
  return parts.in_packs(0, 4).list(1).empty() ? Pattern{} : pattern(parts);
}

/// Without the cell ahead, a barrel in a corridor could never be broken.
Pattern PartReader::hero_pattern(const ContentValue& parts) const {
  Pattern blows = needed_pattern(parts);
  if (!blows.empty() && std::ranges::count(blows, TilePos{1, 0}, &Blow::cell) == 0)
    parts.refuse(errors::pattern_misses_cell_ahead());
  return blows;
}

std::vector<Item> PartReader::weapon(const ContentValue& entry) const {
  const PictureId sprite = picture(entry["sprite"]);
  std::vector<Item> tiers;
  for (int tier = 1; tier <= top_tier; ++tier) {
    if (const ContentValue parts = entry[std::to_string(tier)]; parts.exists())
      tiers.push_back({.name = entry.name(),
                       .kind = ItemKind::weapon,
                       .tier = tier,
                       .picture = sprite,
                       .pattern = hero_pattern(parts)});
  }
  if (tiers.empty()) entry.refuse(errors::no_tier());
  return tiers;
}

Item PartReader::item(const ContentValue& entry, ItemKind kind) const {
  const auto effect = entry["effect"].choice_if_any(effect_names);
  return {.name = entry.name(),
          .kind = kind,
          .picture = picture(entry["sprite"]),
          .pattern = pattern(entry["hits"]),
          .effect = std::string(effect ? effect_names[*effect] : "")};
}

Species PartReader::species(const ContentValue& mob) const {
  Species species{.key = normalize_name(mob.name()),
                  .name = mob.name(),
                  .rank = mob["rank"].choice<Rank>(rank_names),
                  .picture = picture(mob["sprite"]),
                  .health = mob["health"].whole(1, largest_number),
                  .experience = mob["experience"].whole(0, largest_number),
                  .sight = mob["sight"].whole(1, 12),
                  .flees_below = mob["flees_below"].whole(0, 100),
                  .hostile_below = mob["hostile_below"].whole(0, 100),
                  .trinket_chance = mob["trinket_chance"].whole(0, 100),
                  .brood = mob["brood"].in_packs(0, 6).whole(0, 20),
                  .crosses_walls = mob["crosses_walls"].flag(),
                  .splits = mob["splits"].flag(),
                  .gids = positive_numbers(mob["gids"]),
                  .gid_name = mob["gid_name"].text()};
  if (species.gid_name.size() > ContentValue::max_name_bytes)
    mob["gid_name"].refuse(errors::name_too_long(ContentValue::max_name_bytes));
  for (const ContentValue& attack : mob["attacks"].in_packs(0, 8).list(1)) {
    const ContentValue summons = attack["summons"];
    species.attacks.push_back({needed_pattern(attack["hits"]), attack["range"].whole(0, longest_reach),
                               attack["rest"].whole(0, 9),
                               summons.exists() ? species_named(summons) : SpeciesId::none});
  }
  return species;
}

/// In a list that the file leaves alone, a new mob comes as often as its base.
std::vector<SpeciesId> PartReader::mob_list(const ContentValue& list, std::size_t min_size) const {
  std::vector<SpeciesId> found;
  for (const ContentValue& name : list.list(min_size)) {
    const SpeciesId listed = species_named(name);
    found.push_back(listed);
    for (std::size_t id = 0; id < mobs_.size() && !list.is_in_file(); ++id) {
      if (std::ranges::count(mobs_[id].bases(), mobs_[index(listed)].name()) > 0)
        found.push_back(static_cast<SpeciesId>(id));
    }
  }
  return found;
}

Theme PartReader::theme(const ContentValue& entry) const {
  Theme theme{normalize_name(entry.name()), entry["light"].text(),  pictures(entry["floors"]),
              pictures(entry["walls"]),     picture(entry["roof"]), pictures(entry["decorations"])};
  if (!is_colour(theme.light)) entry["light"].refuse(errors::bad_colour());
  for (std::size_t rank = 0; rank < rank_names.size(); ++rank)
    theme.mobs[rank] = mob_list(entry[rank_names[rank]], 1);
  return theme;
}

}  // namespace parlor::dungeon
