#include "dungeon/io/content_file.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "core/mapped.hpp"
#include "dungeon/data/content_toml.hpp"
#include "dungeon/errors.hpp"
#include "dungeon/io/sheet_image.hpp"
#include "engine/content_reader.hpp"
#include "engine/errors.hpp"
#include "engine/names.hpp"

namespace parlor::dungeon {

namespace {

constexpr ContentFormat content_format{
    .game = "dungeon", .version = 1, .defaults = content_toml, .keys = ContentKeys::names};
constexpr int largest_number = 9999;
constexpr int longest_reach = 8;

const KindTable item_table{.group = "items", .max_added = ContentValue::max_list_size};
const KindTable mob_table{.group = "mobs", .max_added = ContentValue::max_list_size};
const KindTable theme_table{.group = "themes", .max_added = ContentValue::max_list_size};
constexpr auto effect_names = std::to_array<std::string_view>(
    {"fire", "meteor", "frost", "spark", "venom", "shadow", "warp", "holy", "wind"});

std::vector<std::string> names_of(const std::vector<ContentValue>& values) {
  return mapped(values, [](const ContentValue& value) { return value.name(); });
}

/// Every item and mob is described to each page, and in each of a replay's segments.
std::vector<ContentValue> kinds_in(const ContentValue& all, KindTable table) {
  constexpr std::size_t most_added_by_a_visitor = 32;
  if (all.origin() == RulesOrigin::visitor) table.max_added = most_added_by_a_visitor;
  return all.kinds(table);
}

std::vector<int> positive_numbers(const ContentValue& list, std::size_t min_size = 0) {
  return mapped(list.list(min_size), [](const ContentValue& one) { return one.whole(1, largest_number); });
}

PictureId picture(const ContentValue& name) { return sprite_at(name.one_of(sheet().names)); }

std::vector<PictureId> pictures(const ContentValue& names) { return mapped(names.list(1), picture); }

class ContentReader {
 public:
  explicit ContentReader(ContentValue top)
      : top_(std::move(top)), mobs_(kinds_in(top_["mobs"], mob_table)), species_names_(names_of(mobs_)) {}

  Content read() {
    for (const ContentValue& shape : top_["patterns"].entries()) read_shape(shape);
    for (const ContentValue& weapon : kinds_in(top_["weapons"], item_table)) read_weapon(weapon);
    for (const ContentValue& spell : kinds_in(top_["spells"], item_table)) read_item(spell, ItemKind::spell);
    for (const ContentValue& accessory : kinds_in(top_["accessories"], item_table))
      read_item(accessory, ItemKind::accessory);
    for (const ContentValue& food : kinds_in(top_["consumables"], item_table))
      read_item(food, ItemKind::consumable);
    for (const ContentValue& mob : mobs_) read_species(mob);
    // Maps have been stored whose content has other keys here.
    top_["usual"].ignore_other_keys();
    for (std::size_t rank = 0; rank < rank_names.size(); ++rank)
      content_.usual[rank] = top_["usual"][rank_names[rank]].one_of<SpeciesId>(species_names_);
    for (const ContentValue& theme : kinds_in(top_["themes"], theme_table)) read_theme(theme);
    read_hero(top_["hero"]);
    read_generation(top_["generation"]);
    const ContentValue score = top_["score"];
    content_.score = {score["floor"].whole(0, largest_number), score["chest"].whole(0, largest_number),
                      score["victory"].whole(0, largest_number)};
    return std::move(content_);
  }

 private:
  void read_shape(const ContentValue& shape) {
    auto& cells = shapes_[normalize_name(shape.name())];
    for (const ContentValue& cell : shape.in_packs(0, 49).list(1)) {
      if (const auto pair = cell.list(2); !pair.empty())
        cells.push_back(
            {pair[0].whole(-longest_reach, longest_reach), pair[1].whole(-longest_reach, longest_reach)});
    }
  }

  [[nodiscard]] Pattern pattern(const ContentValue& parts) const {
    std::map<std::pair<int, int>, int> sums;
    for (const ContentValue& part : parts.in_packs(0, 4).list()) {
      const auto pair = part.list(2);
      if (pair.empty()) continue;
      const auto shape = shapes_.find(normalize_name(pair[0].text()));
      const int damage = pair[1].whole(0, largest_number);
      if (shape == shapes_.end()) {
        std::ignore = pair[0].one_of(names_of(top_["patterns"].entries()));
        continue;
      }
      for (const TilePos cell : shape->second) sums[{cell.x, cell.y}] += damage;
    }
    Pattern blows;
    for (const auto& [cell, damage] : sums)
      blows.push_back({{cell.first, cell.second}, std::min(damage, largest_number)});
    return blows;
  }

  [[nodiscard]] Pattern needed_pattern(const ContentValue& parts) const {
    return parts.in_packs(0, 4).list(1).empty() ? Pattern{} : pattern(parts);
  }

  /// Without the cell ahead, a barrel in a corridor could never be broken.
  [[nodiscard]] Pattern hero_pattern(const ContentValue& parts) const {
    Pattern blows = needed_pattern(parts);
    if (!blows.empty() && std::ranges::count(blows, TilePos{1, 0}, &Blow::cell) == 0)
      parts.refuse(errors::pattern_misses_cell_ahead());
    return blows;
  }

  void add(Item item) {
    item.key = normalize_name(item.label());
    content_.items.push_back(std::move(item));
  }

  void read_weapon(const ContentValue& weapon) {
    const PictureId sprite = picture(weapon["sprite"]);
    const std::size_t before = content_.items.size();
    for (int tier = 1; tier <= top_tier; ++tier) {
      if (const ContentValue parts = weapon[std::to_string(tier)]; parts.exists())
        add({.name = weapon.name(),
             .kind = ItemKind::weapon,
             .tier = tier,
             .picture = sprite,
             .pattern = hero_pattern(parts)});
    }
    if (content_.items.size() == before) weapon.refuse(errors::no_tier());
  }

  void read_item(const ContentValue& entry, ItemKind kind) {
    constexpr int most_of_a_trait = 500;
    const auto effect = entry["effect"].choice_if_any(effect_names);
    Item item{.name = entry.name(),
              .kind = kind,
              .picture = picture(entry["sprite"]),
              .pattern = pattern(entry["hits"]),
              .effect = std::string(effect ? effect_names[*effect] : "")};
    for (std::size_t trait = 0; trait < trait_names.size(); ++trait) {
      const bool is_distance =
          trait == index(Trait::sight) || trait == index(Trait::range) || trait == index(Trait::push);
      item.traits.amounts[trait] =
          entry[trait_names[trait]].whole(0, is_distance ? longest_reach : most_of_a_trait);
    }
    add(std::move(item));
  }

  void read_species(const ContentValue& mob) {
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
      species.attacks.push_back(
          {needed_pattern(attack["hits"]), attack["range"].whole(0, longest_reach),
           attack["rest"].whole(0, 9),
           summons.exists() ? summons.one_of<SpeciesId>(species_names_) : SpeciesId::none});
    }
    content_.species.push_back(std::move(species));
  }

  /// In a list that the file leaves alone, a new mob comes as often as its base.
  [[nodiscard]] std::vector<SpeciesId> read_mobs(const ContentValue& list) const {
    std::vector<SpeciesId> found;
    for (const ContentValue& name : list.list(1)) {
      const auto listed = name.one_of(species_names_);
      found.push_back(static_cast<SpeciesId>(listed));
      for (std::size_t id = 0; id < mobs_.size() && !list.is_in_file(); ++id) {
        if (std::ranges::count(mobs_[id].bases(), species_names_[listed]) > 0)
          found.push_back(static_cast<SpeciesId>(id));
      }
    }
    return found;
  }

  void read_theme(const ContentValue& entry) {
    Theme theme{normalize_name(entry.name()), entry["light"].text(),  pictures(entry["floors"]),
                pictures(entry["walls"]),     picture(entry["roof"]), pictures(entry["decorations"])};
    if (!is_colour(theme.light)) entry["light"].refuse(errors::bad_colour());
    for (std::size_t rank = 0; rank < rank_names.size(); ++rank)
      theme.mobs[rank] = read_mobs(entry[rank_names[rank]]);
    content_.themes.push_back(std::move(theme));
  }

  void read_hero(const ContentValue& hero) {
    HeroRules& rules = content_.hero;
    rules = {positive_numbers(hero["health"], 1),
             positive_numbers(hero["experience"]),
             hero["mana"].whole(0, largest_number),
             hero["full_mana"].whole(1, largest_number),
             hero["mana_regen"].whole(0, largest_number),
             hero["sight"].whole(2, 12),
             hero_pattern(hero["unarmed"])};
    if (rules.health.size() != rules.experience.size() + 1) hero["health"].refuse(errors::levels_mismatch());
    const auto labels = mapped(content_.items, std::mem_fn(&Item::label));
    for (const ContentValue& label : hero["starts_with"].in_packs(0, 12).list())
      rules.starts_with.push_back(label.one_of<ItemId>(labels));
  }

  void read_generation(const ContentValue& rules) {
    content_.generation = {rules["smallest_plot"].whole(9, 14),
                           rules["cells_per_mob"].in_packs(10, largest_number).whole(4, largest_number),
                           rules["cells_per_decoration"].whole(4, largest_number),
                           rules["elite_rooms"].whole(0, 100),
                           rules["treasure_rooms"].whole(0, 100),
                           rules["passive_chance"].whole(0, 100),
                           rules["food_chance"].whole(0, 100),
                           rules["health_per_floor"].whole(0, 200),
                           rules["damage_per_floor"].whole(0, 200)};
    for (const ContentValue& size : top_["sizes"].entries()) {
      content_.sizes.push_back({normalize_name(size.name()), size["cells"].in_packs(32, 100).whole(32, 1000),
                                size["bosses"].in_packs(1, 8).whole(1, 100)});
    }
    std::ranges::stable_sort(content_.sizes, {}, &Size::cells);
    for (const ContentValue& one : top_["difficulties"].entries()) {
      content_.difficulties.push_back({normalize_name(one.name()), one["health"].whole(1, 1000),
                                       one["damage"].whole(1, 1000),
                                       one["crowd"].in_packs(0, 200).whole(0, 1000)});
    }
    std::ranges::stable_sort(content_.difficulties, {}, &Difficulty::damage);
  }

  ContentValue top_;
  std::vector<ContentValue> mobs_;
  std::vector<std::string> species_names_;
  std::map<std::string, std::vector<TilePos>> shapes_;
  Content content_{.sheet_png = &sheet_png()};
};

SharedContent read_content_file(const ContentValue& top) {
  return std::make_shared<const Content>(ContentReader(top).read());
}

}  // namespace

std::expected<SharedContent, Errors> read_content(const RulesFile& file) {
  return content_format.parse(file, read_content_file);
}

const SharedContent& default_content() {
  static const SharedContent content = content_format.parse_defaults(read_content_file);
  return content;
}

}  // namespace parlor::dungeon
