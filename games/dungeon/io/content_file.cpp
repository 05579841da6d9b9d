#include "dungeon/io/content_file.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "core/mapped.hpp"
#include "dungeon/data/content_toml.hpp"
#include "dungeon/errors.hpp"
#include "dungeon/io/sheet_image.hpp"
#include "engine/content_reader.hpp"
#include "engine/names.hpp"

namespace parlor::dungeon {

namespace {

constexpr ContentFormat content_format{
    .game = "dungeon", .version = 1, .defaults = content_toml, .keys = ContentKeys::open};
constexpr int largest_number = 9999;
constexpr int longest_reach = 8;

std::vector<std::string> names_of(const ContentValue& table) {
  return mapped(table.members(), std::mem_fn(&ContentValue::name));
}

std::vector<int> positive_numbers(const ContentValue& list, std::size_t min_size = 0) {
  return mapped(list.list(min_size), [](const ContentValue& one) { return one.whole(1, largest_number); });
}

PictureId picture(const ContentValue& name) { return sprite_at(name.one_of(sheet().names)); }

std::vector<PictureId> pictures(const ContentValue& names) { return mapped(names.list(1), picture); }

class ContentReader {
 public:
  explicit ContentReader(ContentValue top) : top_(std::move(top)), species_names_(names_of(top_["mobs"])) {}

  Content read() {
    top_.allow_only({"game", "version", "hero", "generation", "score", "patterns", "weapons", "spells",
                     "accessories", "consumables", "mobs", "usual", "themes", "sizes", "difficulties"});
    for (const ContentValue& shape : top_["patterns"].members()) read_shape(shape);
    for (const ContentValue& weapon : top_["weapons"].members()) read_weapon(weapon);
    for (const ContentValue& spell : top_["spells"].members()) read_item(spell, ItemKind::spell);
    for (const ContentValue& accessory : top_["accessories"].members())
      read_item(accessory, ItemKind::accessory);
    for (const ContentValue& food : top_["consumables"].members()) read_item(food, ItemKind::consumable);
    for (const ContentValue& mob : top_["mobs"].members()) read_species(mob);
    for (std::size_t rank = 0; rank < rank_names.size(); ++rank)
      content_.usual[rank] = top_["usual"][rank_names[rank]].one_of<SpeciesId>(species_names_);
    for (const ContentValue& theme : top_["themes"].members()) read_theme(theme);
    read_hero(top_["hero"]);
    read_generation(top_["generation"]);
    const ContentValue score = top_["score"];
    score.allow_only({"floor", "chest", "victory"});
    content_.score = {score["floor"].whole(0, largest_number), score["chest"].whole(0, largest_number),
                      score["victory"].whole(0, largest_number)};
    return std::move(content_);
  }

 private:
  void read_shape(const ContentValue& shape) {
    auto& cells = shapes_[normalize_name(shape.name())];
    for (const ContentValue& cell : shape.list(1)) {
      if (const auto pair = cell.list(2); !pair.empty())
        cells.push_back(
            {pair[0].whole(-longest_reach, longest_reach), pair[1].whole(-longest_reach, longest_reach)});
    }
  }

  [[nodiscard]] Pattern pattern(const ContentValue& parts) const {
    std::map<std::pair<int, int>, int> sums;
    for (const ContentValue& part : parts.list()) {
      const auto pair = part.list(2);
      if (pair.empty()) continue;
      const auto shape = shapes_.find(normalize_name(pair[0].text()));
      const int damage = pair[1].whole(0, largest_number);
      if (shape == shapes_.end()) {
        std::ignore = pair[0].one_of(names_of(top_["patterns"]));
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
    return parts.list(1).empty() ? Pattern{} : pattern(parts);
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
    weapon.allow_only({"sprite", "1", "2", "3", "4"});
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
    const std::vector<std::string> effects{"fire",   "meteor", "frost", "spark", "venom",
                                           "shadow", "warp",   "holy",  "wind"};
    std::vector<std::string> keys{"sprite", "hits", "effect"};
    Item item{.name = entry.name(),
              .kind = kind,
              .picture = picture(entry["sprite"]),
              .pattern = pattern(entry["hits"]),
              .effect = entry["effect"].exists() ? effects[entry["effect"].one_of(effects)] : ""};
    for (std::size_t trait = 0; trait < trait_names.size(); ++trait) {
      keys.emplace_back(trait_names[trait]);
      const bool is_distance =
          trait == index(Trait::sight) || trait == index(Trait::range) || trait == index(Trait::push);
      item.traits.amounts[trait] = entry[keys.back()].whole(0, is_distance ? longest_reach : most_of_a_trait);
    }
    entry.allow_only(keys);
    add(std::move(item));
  }

  void read_species(const ContentValue& mob) {
    mob.allow_only({"sprite", "rank", "health", "experience", "sight", "attacks", "flees_below",
                    "hostile_below", "trinket_chance", "brood", "crosses_walls", "splits", "gids",
                    "gid_name"});
    Species species{.key = normalize_name(mob.name()),
                    .name = mob.name(),
                    .rank = mob["rank"].one_of<Rank>({rank_names.begin(), rank_names.end()}),
                    .picture = picture(mob["sprite"]),
                    .health = mob["health"].whole(1, largest_number),
                    .experience = mob["experience"].whole(0, largest_number),
                    .sight = mob["sight"].whole(1, 12),
                    .flees_below = mob["flees_below"].whole(0, 100),
                    .hostile_below = mob["hostile_below"].whole(0, 100),
                    .trinket_chance = mob["trinket_chance"].whole(0, 100),
                    .brood = mob["brood"].whole(0, 20),
                    .crosses_walls = mob["crosses_walls"].flag(),
                    .splits = mob["splits"].flag(),
                    .gids = positive_numbers(mob["gids"]),
                    .gid_name = mob["gid_name"].text()};
    if (species.gid_name.size() > ContentValue::max_name_bytes)
      mob["gid_name"].refuse(errors::name_too_long(ContentValue::max_name_bytes));
    for (const ContentValue& attack : mob["attacks"].list(1)) {
      attack.allow_only({"hits", "range", "rest", "summons"});
      const ContentValue summons = attack["summons"];
      species.attacks.push_back(
          {needed_pattern(attack["hits"]), attack["range"].whole(0, longest_reach),
           attack["rest"].whole(0, 9),
           summons.exists() ? summons.one_of<SpeciesId>(species_names_) : SpeciesId::none});
    }
    content_.species.push_back(std::move(species));
  }

  void read_theme(const ContentValue& entry) {
    entry.allow_only(
        {"light", "floors", "walls", "roof", "decorations", "passive", "normal", "elite", "boss"});
    Theme theme{normalize_name(entry.name()), entry["light"].text(),  pictures(entry["floors"]),
                pictures(entry["walls"]),     picture(entry["roof"]), pictures(entry["decorations"])};
    if (theme.light.size() != 7 || theme.light[0] != '#' ||
        theme.light.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos)
      entry["light"].refuse(errors::bad_colour());
    for (std::size_t rank = 0; rank < rank_names.size(); ++rank) {
      for (const ContentValue& name : entry[rank_names[rank]].list(1))
        theme.mobs[rank].push_back(name.one_of<SpeciesId>(species_names_));
    }
    content_.themes.push_back(std::move(theme));
  }

  void read_hero(const ContentValue& hero) {
    hero.allow_only(
        {"health", "experience", "mana", "full_mana", "mana_regen", "sight", "unarmed", "starts_with"});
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
    for (const ContentValue& label : hero["starts_with"].list())
      rules.starts_with.push_back(label.one_of<ItemId>(labels));
  }

  void read_generation(const ContentValue& rules) {
    rules.allow_only({"smallest_plot", "cells_per_mob", "cells_per_decoration", "elite_rooms",
                      "treasure_rooms", "passive_chance", "food_chance", "health_per_floor",
                      "damage_per_floor"});
    content_.generation = {rules["smallest_plot"].whole(9, 14),
                           rules["cells_per_mob"].whole(4, largest_number),
                           rules["cells_per_decoration"].whole(4, largest_number),
                           rules["elite_rooms"].whole(0, 100),
                           rules["treasure_rooms"].whole(0, 100),
                           rules["passive_chance"].whole(0, 100),
                           rules["food_chance"].whole(0, 100),
                           rules["health_per_floor"].whole(0, 200),
                           rules["damage_per_floor"].whole(0, 200)};
    for (const ContentValue& size : top_["sizes"].members()) {
      size.allow_only({"cells", "bosses"});
      content_.sizes.push_back(
          {normalize_name(size.name()), size["cells"].whole(32, 1000), size["bosses"].whole(1, 100)});
    }
    std::ranges::stable_sort(content_.sizes, {}, &Size::cells);
    for (const ContentValue& one : top_["difficulties"].members()) {
      one.allow_only({"health", "damage", "crowd"});
      content_.difficulties.push_back({normalize_name(one.name()), one["health"].whole(1, 1000),
                                       one["damage"].whole(1, 1000), one["crowd"].whole(0, 1000)});
    }
    std::ranges::stable_sort(content_.difficulties, {}, &Difficulty::damage);
  }

  ContentValue top_;
  std::vector<std::string> species_names_;
  std::map<std::string, std::vector<TilePos>> shapes_;
  Content content_{.sheet_png = &sheet_png()};
};

SharedContent read_content_file(const ContentValue& top) {
  return std::make_shared<const Content>(ContentReader(top).read());
}

}  // namespace

std::expected<SharedContent, Errors> read_content(std::string_view file) {
  return content_format.parse(file, read_content_file);
}

const SharedContent& default_content() {
  static const SharedContent content = content_format.parse_defaults(read_content_file);
  return content;
}

}  // namespace parlor::dungeon
