#include "dungeon/io/modern_content.hpp"

#include "core/mapped.hpp"
#include "dungeon/errors.hpp"
#include "dungeon/sim/furnishing.hpp"

namespace parlor::dungeon {

namespace {

constexpr int highest_price = 2000;
constexpr auto loose_grounds = std::span(ground_names).first<index(Ground::chasm)>();

void read_hit_traits(const ContentValue& entry, Traits& traits) {
  read_traits(entry, Trait::freeze, Trait::leech, traits);
  read_traits(entry, Trait::ignite, Trait::steal, traits);
  traits.lays = entry["lays"].choice_if_any<Ground>(loose_grounds).value_or(Ground::plain);
}

void read_use_traits(const ContentValue& entry, Traits& traits) {
  read_traits(entry, Trait::heal, Trait::blink, traits);
  read_traits(entry, Trait::charges, Trait::alarm, traits);
}

void read_worn_traits(const ContentValue& entry, Traits& traits) {
  read_traits(entry, Trait::health, Trait::backstrike, traits);
  read_traits(entry, Trait::fireproof, Trait::leak, traits);
  traits.trail = entry["trail"].choice_if_any<Ground>(loose_grounds).value_or(Ground::plain);
}

/// A key that is taken, as by a kind in a file that was written before Modern had one of that name, gets a
/// mark.
template <class Thing>
void add_with_own_key(std::vector<Thing>& things, Thing thing) {
  while (std::ranges::find(things, thing.key, &Thing::key) != things.end()) thing.key += '+';
  things.push_back(std::move(thing));
}

SetPiece read_set_piece(const ContentValue& entry) {
  SetPiece piece{normalize_name(entry.name()), entry["seal"].choice<Seal>(seal_names),
                 mapped(entry["rows"].list(SetPiece::side, SetPiece::side),
                        [](const ContentValue& row) { return row.text(); })};
  const auto is_sound = [](const std::string& row) {
    return row.size() == SetPiece::side && row.find_first_not_of(set_piece_letters) == std::string::npos;
  };
  if (!std::ranges::all_of(piece.rows, is_sound))
    entry["rows"].refuse(
        errors::bad_set_piece({.side = SetPiece::side, .letters = std::string(set_piece_letters)}));
  return piece;
}

class ModernReader {
 public:
  ModernReader(ContentValue top, Content classic, PartReader parts)
      : top_(std::move(top)),
        content_(std::move(classic)),
        parts_(std::move(parts)),
        rules_(content_.extras) {}

  Content read(const std::vector<ContentValue>& classic_themes) {
    content_.ruleset = Ruleset::modern;
    parts_.add_shapes(top_["patterns"]);
    extend_classic_items();
    read_items();
    const auto mobs = kinds_in(top_["mobs"], "mobs");
    parts_.add_mobs(mobs);
    for (const ContentValue& mob : mobs) add_with_own_key(content_.species, read_species(mob));
    for (const ContentValue& piece : top_["set_pieces"].entries(32))
      rules_.set_pieces.push_back(read_set_piece(piece));
    for (std::size_t id = 0; id < classic_themes.size(); ++id)
      read_region(classic_themes[id], content_.themes[id]);
    for (const ContentValue& entry : kinds_in(top_["themes"], "themes")) {
      Theme theme = parts_.theme(entry);
      read_region(entry, theme);
      add_with_own_key(content_.themes, std::move(theme));
    }
    read_hero(top_["hero"]);
    for (const ContentValue& entry : kinds_in(top_["classes"], "classes")) read_class(entry);
    read_generation(top_["generation"]);
    return std::move(content_);
  }

 private:
  /// Classic has no prices, so they follow from what a thing is.
  void extend_classic_items() {
    std::map<std::string, Traits> by_effect;
    for (const ContentValue& effect : top_["effects"].entries())
      read_hit_traits(effect, by_effect[normalize_name(effect.name())]);
    const ContentValue prices = top_["prices"];
    const int for_tier = prices["weapon_tier"].whole(0, highest_price);
    const int for_others = prices["accessory_or_spell"].whole(0, highest_price);
    const int for_food = prices["ten_health_or_mana"].whole(0, highest_price);
    for (Item& item : content_.items) {
      if (item.kind == ItemKind::spell) item.traits += by_effect[item.effect];
      item.price = item.kind == ItemKind::weapon ? for_tier * item.tier : for_others;
      if (item.kind == ItemKind::consumable)
        item.price = for_food * (item.traits[Trait::heal] + item.traits[Trait::mana]) / 10;
    }
  }

  void add(Item item, const ContentValue& entry) {
    item.price = entry["price"].whole(0, highest_price);
    item.key = normalize_name(item.label());
    add_with_own_key(content_.items, std::move(item));
  }

  void read_table(std::string_view table, ItemKind kind, bool is_curse = false) {
    const bool is_worn =
        kind == ItemKind::accessory || kind == ItemKind::talent || kind == ItemKind::enchantment;
    for (const ContentValue& entry : kinds_in(top_[table], "items")) {
      Item item = parts_.item(entry, kind);
      item.is_curse = is_curse;
      read_hit_traits(entry, item.traits);
      is_worn ? read_worn_traits(entry, item.traits) : read_use_traits(entry, item.traits);
      add(std::move(item), entry);
    }
  }

  void read_items() {
    for (const ContentValue& entry : kinds_in(top_["weapons"], "items")) {
      for (Item& weapon : parts_.weapon(entry)) {
        read_hit_traits(entry, weapon.traits);
        read_worn_traits(entry, weapon.traits);
        add(std::move(weapon), entry);
      }
    }
    for (const auto& [table, kind] :
         {std::pair("potion_looks", ItemKind::potion), {"scroll_looks", ItemKind::scroll}}) {
      for (const ContentValue& entry : kinds_in(top_[table], "items")) {
        Item look = parts_.item(entry, kind);
        look.is_disguise = true;
        add(std::move(look), entry);
      }
    }
    using enum ItemKind;
    for (const auto& [table, kind] : {std::pair("spells", spell),
                                      {"wands", wand},
                                      {"thrown", thrown},
                                      {"potions", potion},
                                      {"scrolls", scroll},
                                      {"relics", accessory},
                                      {"abilities", ability},
                                      {"talents", talent},
                                      {"enchantments", enchantment},
                                      {"hazards", hazard},
                                      {"shrines", shrine}})
      read_table(table, kind);
    read_table("curses", enchantment, /*is_curse=*/true);
  }

  /// The latest item of that name, among those that pass.
  [[nodiscard]] ItemId item_named(const ContentValue& name, const auto& passes) const {
    std::vector<ItemId> ids;
    for (std::size_t id = content_.items.size(); id-- > 0;) {
      if (!content_.items[id].is_disguise && passes(content_.items[id].kind))
        ids.push_back(static_cast<ItemId>(id));
    }
    return ids[name.one_of(mapped(ids, [&](ItemId id) { return content_[id].label(); }))];
  }
  [[nodiscard]] ItemId item_of_kind(const ContentValue& name, ItemKind wanted) const {
    return item_named(name, [&](ItemKind kind) { return kind == wanted; });
  }
  [[nodiscard]] std::vector<ItemId> items_of_kind(const ContentValue& list, ItemKind wanted,
                                                  std::size_t most) const {
    return mapped(list.list(1, most), [&](const ContentValue& name) { return item_of_kind(name, wanted); });
  }

  [[nodiscard]] Species read_species(const ContentValue& mob) const {
    Species species = parts_.species(mob);
    read_traits(mob, Trait::fireproof, Trait::grip, species.traits);
    read_traits(mob, Trait::armour, Trait::armour, species.traits);
    species.traits.trail = mob["trail"].choice_if_any<Ground>(loose_grounds).value_or(Ground::plain);
    for (std::size_t habit = 0; habit < habit_names.size(); ++habit)
      species.habits[habit] = mob[habit_names[habit]].whole(0, habit == index(Habit::fast) ? 2 : 12);
    species.phases =
        mapped(mob["phases"].list(0, 4), [](const ContentValue& one) { return one.whole(1, 100); });
    species.mimics = mob["mimics"].flag();
    if (mob["bursts"].exists()) species.bursts = item_of_kind(mob["bursts"], ItemKind::hazard);
    if (mob["leaves"].exists()) species.leaves = parts_.species_named(mob["leaves"]);
    const auto entries = mob["attacks"].in_packs(0, 8).list(1);
    for (std::size_t place = 0; place < species.attacks.size(); ++place) {
      Attack& attack = species.attacks[place];
      read_hit_traits(entries[place], attack.traits);
      read_traits(entries[place], Trait::fuse, Trait::dash, attack.traits);
      attack.aim = entries[place]["aim"].choice_if_any<Aim>(aim_names).value_or(Aim::hero);
      attack.phase = entries[place]["phase"].whole(0, 5);
    }
    return species;
  }

  [[nodiscard]] std::vector<std::size_t> set_pieces_in(const ContentValue& list) const {
    const auto keys = mapped(rules_.set_pieces, [](const SetPiece& piece) { return piece.key; });
    return mapped(list.list(1, 32), [&](const ContentValue& name) { return name.one_of(keys); });
  }

  void read_region(const ContentValue& entry, Theme& theme) const {
    const ContentValue all = top_["regions"];
    const auto names = names_of(all.members());
    const auto is_named = [&](const std::string& name) {
      const auto is_it = [&](const std::string& other) { return same_name(name, other); };
      return is_it(entry.name()) || std::ranges::any_of(entry.bases(), is_it);
    };
    const auto found = std::ranges::find_if(names, is_named);
    const std::string name = found == names.end() ? names.front() : *found;
    const ContentValue table = all[name];
    Region& region = theme.region;
    region = {.base = name,
              .layout = table["layout"].choice<Layout>(layout_names),
              .traps = items_of_kind(table["traps"], ItemKind::hazard, 32),
              .barrels = items_of_kind(table["barrels"], ItemKind::hazard, 32),
              .set_pieces = set_pieces_in(table["set_pieces"]),
              .guardian = parts_.species_named(table["guardian"])};
    for (std::size_t ground = index(Ground::grass); ground <= index(Ground::chasm); ++ground) {
      if (const int chance = table["cover"][ground_names[ground]].whole(0, 100); chance > 0)
        region.cover.push_back({static_cast<Ground>(ground), chance});
    }
    for (const Rank rank : {Rank::normal, Rank::elite}) {
      for (const SpeciesId id : parts_.mob_list(table[rank_names[index(rank)]], 0))
        theme.mobs[index(rank)].push_back(id);
    }
  }

  void read_hero(const ContentValue& hero) {
    const auto health = positive_numbers(hero["more_health"]);
    const auto experience = positive_numbers(hero["more_experience"]);
    if (health.size() != experience.size()) hero["more_health"].refuse(errors::more_levels_mismatch());
    HeroRules& levels = content_.hero;
    for (const int one : health)
      levels.health.push_back(std::max(one, levels.health.empty() ? 0 : levels.health.back()));
    levels.experience.insert(levels.experience.end(), experience.begin(), experience.end());
    rules_.talent_levels = positive_numbers(hero["talent_levels"]);
    rules_.levels_per_damage = hero["levels_per_damage"].whole(1, 100);
  }

  void read_class(const ContentValue& entry) {
    HeroClass kind{.key = normalize_name(entry.name()),
                   .health = entry["vitality"].whole(10, 500),
                   .ability = item_of_kind(entry["ability"], ItemKind::ability)};
    std::vector<std::string> sprites;
    for (const std::string& name : sheet().names) {
      if (name.ends_with("-side")) sprites.push_back(name.substr(0, name.rfind('-')));
    }
    kind.sprite = sprites[entry["sprite"].one_of(sprites)];
    read_worn_traits(entry, kind.traits);
    for (const ContentValue& name : entry["starts_with"].list(0, 8))
      kind.starts_with.push_back(item_named(name, is_carried));
    for (const ContentValue& choice : entry["talents"].list(0, 12))
      kind.talents.push_back(items_of_kind(choice, ItemKind::talent, 3));
    rules_.classes.push_back(std::move(kind));
  }

  [[nodiscard]] ItemId own_hazard(std::string_view name) const {
    const auto found = std::ranges::find_if(
        content_.items, [&](const Item& item) { return item.kind == ItemKind::hazard && item.name == name; });
    return static_cast<ItemId>(found - content_.items.begin());
  }

  void read_generation(const ContentValue& table) {
    std::vector<std::string> themes = mapped(content_.themes, [](const Theme& theme) { return theme.key; });
    rules_.descent = mapped(table["descent"].list(2, most_floors),
                            [&](const ContentValue& name) { return name.one_of(themes); });
    rules_.common_pieces = set_pieces_in(table["set_pieces"]);
    rules_.tutor = parts_.species_named(table["tutor"]);
    rules_.mimic = parts_.species_named(table["mimic"]);
    std::tie(rules_.fire, rules_.gas, rules_.fall) =
        std::tuple(own_hazard("Fire"), own_hazard("Gas"), own_hazard("Fall"));
    const auto percentage = [](const ContentValue& one) { return one.whole(1, 1000); };
    rules_.health = mapped(table["health"].list(1, most_floors), percentage);
    rules_.damage = mapped(table["damage"].list(1, most_floors), percentage);
    for (const auto& [key, number] : {std::pair("slam", &rules_.slam),
                                      {"rest_on_stairs", &rules_.rest_on_stairs},
                                      {"trap_chance", &rules_.trap_chance},
                                      {"barrel_chance", &rules_.barrel_chance},
                                      {"loot_chance", &rules_.loot_chance},
                                      {"brand_chance", &rules_.brand_chance},
                                      {"gold_chance", &rules_.gold_chance},
                                      {"gold_pile", &rules_.gold_pile},
                                      {"price_per_floor", &rules_.price_per_floor}})
      *number = table[key].whole(0, 100);
  }

  ContentValue top_;
  Content content_;
  PartReader parts_;
  ModernRules& rules_;
};

}  // namespace

Content read_modern(const ContentValue& modern, Content classic, PartReader parts,
                    const std::vector<ContentValue>& themes) {
  return ModernReader(modern, std::move(classic), std::move(parts)).read(themes);
}

}  // namespace parlor::dungeon
