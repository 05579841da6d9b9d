#include "dungeon/io/content_file.hpp"

#include <functional>

#include "core/mapped.hpp"
#include "dungeon/data/content_toml.hpp"
#include "dungeon/data/modern_toml.hpp"
#include "dungeon/errors.hpp"
#include "dungeon/io/modern_content.hpp"
#include "dungeon/io/sheet_image.hpp"

namespace parlor::dungeon {

namespace {

ContentFormat content_format() {
  return {.game = "dungeon", .version = 1, .defaults = default_content_text(), .keys = ContentKeys::names};
}

class ContentReader {
 public:
  explicit ContentReader(ContentValue top) : top_(std::move(top)) {}

  Content read() {
    const auto mobs = kinds_in(top_["mobs"], "mobs");
    parts_.add_mobs(mobs);
    parts_.add_shapes(top_["patterns"]);
    for (const ContentValue& weapon : kinds_in(top_["weapons"], "items")) {
      for (Item& tier : parts_.weapon(weapon)) add(std::move(tier));
    }
    read_items("spells", ItemKind::spell);
    read_items("accessories", ItemKind::accessory);
    read_items("consumables", ItemKind::consumable);
    for (const ContentValue& mob : mobs) content_.species.push_back(parts_.species(mob));
    // Maps have been stored whose content has other keys here.
    top_["usual"].ignore_other_keys();
    for (std::size_t rank = 0; rank < rank_names.size(); ++rank)
      content_.usual[rank] = parts_.species_named(top_["usual"][rank_names[rank]]);
    const auto themes = kinds_in(top_["themes"], "themes");
    for (const ContentValue& theme : themes) content_.themes.push_back(parts_.theme(theme));
    read_hero(top_["hero"]);
    read_generation(top_["generation"]);
    const ContentValue score = top_["score"];
    content_.score = {score["floor"].whole(0, largest_number), score["chest"].whole(0, largest_number),
                      score["victory"].whole(0, largest_number)};
    const ContentValue party = top_["party"];
    content_.party = {party["health"].whole(0, 300), party["damage"].whole(0, 300),
                      party["crowd"].whole(0, 50), party["revival"].whole(1, 100)};
    content_.modern = std::make_shared<const Content>(read_modern(top_["modern"], content_, parts_, themes));
    return std::move(content_);
  }

 private:
  void add(Item item) {
    item.key = normalize_name(item.label());
    content_.items.push_back(std::move(item));
  }

  void read_items(std::string_view table, ItemKind kind) {
    for (const ContentValue& entry : kinds_in(top_[table], "items")) {
      Item item = parts_.item(entry, kind);
      read_traits(entry, Trait::heal, Trait::backstrike, item.traits);
      add(std::move(item));
    }
  }

  void read_hero(const ContentValue& hero) {
    HeroRules& rules = content_.hero;
    rules = {positive_numbers(hero["health"], 1),         positive_numbers(hero["experience"]),
             hero["mana"].whole(0, largest_number),       hero["full_mana"].whole(1, largest_number),
             hero["mana_regen"].whole(0, largest_number), hero["sight"].whole(2, 12),
             parts_.hero_pattern(hero["unarmed"])};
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
  PartReader parts_;
  Content content_{.sheet_png = &sheet_png()};
};

SharedContent read_content_file(const ContentValue& top) {
  return std::make_shared<const Content>(ContentReader(top).read());
}

}  // namespace

std::string_view default_content_text() {
  static const std::string text = std::string(content_toml) + "\n" + std::string(modern_toml);
  return text;
}

std::expected<SharedContent, Errors> read_content(const RulesFile& file) {
  return content_format().parse(file, read_content_file);
}

const SharedContent& default_content() {
  static const SharedContent content = content_format().parse_defaults(read_content_file);
  return content;
}

}  // namespace parlor::dungeon
