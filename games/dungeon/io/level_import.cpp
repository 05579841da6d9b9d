#include "dungeon/io/level_import.hpp"

#include "core/mapped.hpp"
#include "dungeon/errors.hpp"
#include "dungeon/io/content_file.hpp"
#include "dungeon/io/kit.hpp"
#include "dungeon/io/layer_roles.hpp"
#include "dungeon/io/map_art.hpp"
#include "dungeon/io/map_features.hpp"
#include "engine/errors.hpp"
#include "engine/names.hpp"
#include "engine/quote.hpp"

namespace parlor::dungeon {

namespace {

constexpr std::int64_t max_cells = 1'000'000;
constexpr std::size_t max_findings = tiled::limits::findings;
/// The width of the sprite sheet whose gids the content lists.
constexpr int old_sheet_columns = 64;

void note(Errors& list, Error one) {
  if (list.size() <= max_findings)
    list.push_back(list.size() < max_findings ? std::move(one) : errors::more_findings());
}

/// An object, and where it was found.
struct Entry {
  const tiled::ObjectLayer* layer;
  const tiled::Object* object;
  LayerRole role;

  [[nodiscard]] ErrorPlace place() const {
    return {layer->place(), object->place(), places::cell({.x = object->cell.x, .y = object->cell.y})};
  }
};

class Importer {
 public:
  Importer(const tiled::Map& map, const tiled::Files& files, const Content& content, Findings& findings)
      : map_(map),
        content_(content),
        kinds_(content),
        findings_(findings),
        art_(map, files, findings.warnings) {
    for (const tiled::ObjectLayer& layer : map.object_layers) {
      const auto role = role_of_layer(layer.name, content.ruleset);
      if (!role) {
        ornamental_.push_back(&layer);
        continue;
      }
      for (const tiled::Object& object : layer.objects) {
        if (role != LayerRole::spawn || is_spawn_point(object)) entries_.push_back({&layer, &object, *role});
      }
    }
  }

  Level run() {
    if (!measure()) return {};
    for (Error& warning : layer_warnings(map_, content_)) note(findings_.warnings, std::move(warning));
    build_walls();
    art_.build({origin_, origin_ + level_.open.bounds().max}, content_.themes.front(), ornamental_);
    if (content_.is_modern()) place_features();
    const bool has_spawn = place_hero();
    for (const Entry& entry : entries_) {
      if (entry.role <= LayerRole::boss) place_mob(entry);
      if (entry.role > LayerRole::spawn && entry.role != LayerRole::features) place_prop(entry);
    }
    check_goal(has_spawn);
    art_.warn_of_absent_tiles();
    level_.scenery = std::make_shared<Scenery>(std::move(art_.scenery));
    return std::move(level_);
  }

  /// Renames species after their tiles, so that a mob drawn as an orc is not called a skeleton.
  [[nodiscard]] SharedContent content_as_drawn() const {
    auto content = std::make_shared<Content>(content_);
    for (const SpeciesId id : drawn_by_gid_) content->species[index(id)].name = content_[id].gid_name;
    return content;
  }

 private:
  void refuse(ErrorPlace place, const Error& error) { note(findings_.problems, error.at(std::move(place))); }
  void warn(ErrorPlace place, const Error& error) { note(findings_.warnings, error.at(std::move(place))); }

  /// An infinite map is as large as what is drawn on it.
  bool measure() {
    std::optional<TileRect> used;
    if (!map_.infinite) used = TileRect{{0, 0}, {map_.width - 1, map_.height - 1}};
    for (const tiled::TileLayer& layer : map_.tile_layers) {
      if (!map_.infinite) break;
      if (!layer.whole) return false;
      layer.each_tile([&](TilePos cell, tiled::Gid) {
        const auto [min, max] = used.value_or(TileRect{cell, cell});
        used = {{std::min(min.x, cell.x), std::min(min.y, cell.y)},
                {std::max(max.x, cell.x), std::max(max.y, cell.y)}};
      });
    }
    const int width = used ? used->width() : 0;
    const int height = used ? used->height() : 0;
    if (std::min(width, height) < 1 || std::max(width, height) > longest_side ||
        std::int64_t{width} * height > max_cells) {
      refuse({}, errors::bad_map_size(
                     {.width = width, .height = height, .max_cells = max_cells, .max_side = longest_side}));
      return false;
    }
    origin_ = used->min;
    level_.open = taken_ = CellSet({{0, 0}, used->max - origin_});
    return true;
  }

  void build_walls() {
    for (const TilePos cell : level_.open.bounds()) level_.open.add(cell);
    bool has_walls = false;
    for (const tiled::TileLayer& layer : map_.tile_layers) {
      if (!is_walls(layer)) continue;
      has_walls = true;
      layer.each_tile([&](TilePos cell, tiled::Gid) { level_.open.remove(cell - origin_); });
    }
    if (!has_walls) warn({}, errors::no_walls());
  }

  /// Whether one of these layers is damaged. An object that seems to be missing may then have been
  /// unreadable.
  [[nodiscard]] bool is_damaged(LayerRole first, LayerRole last) const {
    return std::ranges::any_of(map_.object_layers, [&](const tiled::ObjectLayer& layer) {
      const auto role = role_of_layer(layer.name);
      return !layer.whole && role >= first && role <= last;
    });
  }

  [[nodiscard]] TilePos cell_of(const Entry& entry) const { return entry.object->cell - origin_; }

  void place_features() {
    FeaturePlacer placer(content_, kinds_, level_);
    for (const Entry& entry : entries_) {
      if (entry.role != LayerRole::features) continue;
      if (const auto fault = placer.place(*entry.object, cell_of(entry), {map_.tile_width, map_.tile_height}))
        warn(entry.place(), *fault);
    }
    placer.link_levers();
  }

  [[nodiscard]] bool can_stand(TilePos cell) const {
    return level_.open.has(cell) && (!level_.ground.contains(cell) || is_loose(level_.ground[cell]));
  }

  bool place_hero() {
    bool found = false;
    for (const Entry& entry : entries_) {
      if (entry.role != LayerRole::spawn) continue;
      if (std::exchange(found, true)) {
        warn(entry.place(), errors::second_spawn());
      } else if (level_.spawn = cell_of(entry); !can_stand(level_.spawn)) {
        refuse(entry.place(), errors::spawn_blocked());
      }
    }
    if (!found && !is_damaged(LayerRole::spawn, LayerRole::spawn))
      refuse({places::layer(in_quotes("UtilsObjects"))}, errors::no_spawn());
    return found && level_.open.has(level_.spawn) && taken_.add(level_.spawn);
  }

  SpeciesId species_of(const Entry& entry) {
    const tiled::Object& object = *entry.object;
    const std::string kind = property(object.properties, "kind");
    const std::string name = kind.empty() ? object.type.substr(0, 80) : kind;
    if (const auto named = kinds_.species(name)) return *named;
    const tiled::Tileset* set = map_.tileset_of(object.gid);
    if (kind.empty() && set != nullptr && (set->columns == old_sheet_columns || set->tile_width == 0)) {
      const auto number = static_cast<int>(tiled::without_flags(object.gid) - set->first + 1);
      const auto listed = std::ranges::find_if(
          content_.species, [&](const Species& one) { return std::ranges::count(one.gids, number) > 0; });
      if (listed != content_.species.end()) {
        const auto id = static_cast<SpeciesId>(listed - content_.species.begin());
        if (!listed->gid_name.empty() && art_.picture(object) != PictureId::none) drawn_by_gid_.insert(id);
        return id;
      }
    }
    const SpeciesId usual = content_.usual[index(entry.role)];
    const auto names = mapped(content_.species, [](const Species& one) { return one.name; });
    Error what =
        object.gid == 0 ? errors::no_mob_kind() : errors::unknown_mob_tile(tiled::without_flags(object.gid));
    if (!name.empty())
      what = errors::unknown_mob({.name = in_quotes(name), .nearest = in_quotes(nearest_name(name, names))});
    warn(entry.place(), errors::default_mob_used({.cause = what, .mob = content_[usual].name}));
    return usual;
  }

  void place_mob(const Entry& entry) {
    const SpeciesId id = species_of(entry);
    const TilePos cell = cell_of(entry);
    const bool hovers = content_[id].traits.has(Trait::floats) && level_.open.has(cell) &&
                        level_.ground[cell] == Ground::chasm;
    const bool fits =
        can_stand(cell) || hovers || (content_[id].crosses_walls && level_.open.bounds().contains(cell));
    if (fits && taken_.add(cell)) {
      level_.mobs.push_back({id, cell, art_.picture(*entry.object)});
      mob_entries_.push_back(&entry);
    } else if (content_[id].rank == Rank::boss) {
      boss_misplaced_ = true;
      refuse(entry.place(), errors::boss_blocked());
    } else {
      warn(entry.place(), errors::mob_blocked());
    }
  }

  ItemId item_named(const Entry& entry, const std::string& loot, std::optional<ItemKind> kind,
                    const Error& otherwise) {
    if (const auto named = kinds_.item(loot, kind)) return *named;
    if (loot.empty()) {
      const std::string type = entry.object->type.substr(0, 80);
      warn(entry.place(), type.empty()
                              ? errors::no_loot(otherwise)
                              : errors::no_loot_in_class({.outcome = otherwise, .name = in_quotes(type)}));
      return ItemId::none;
    }
    std::vector<std::string> labels;
    for (const Item& item : content_.items) {
      if (kind ? item.kind == kind : is_carried(item.kind) && !item.is_disguise)
        labels.push_back(item.label());
    }
    const std::string name = in_quotes(loot);
    const std::string nearest = in_quotes(nearest_name(loot, labels));
    const Error unknown =
        kind == ItemKind::weapon
            ? errors::unknown_weapon({.name = name, .nearest = nearest, .outcome = otherwise})
            : errors::unknown_item({.name = name, .nearest = nearest, .outcome = otherwise});
    warn(entry.place(), unknown);
    return ItemId::none;
  }

  void place_prop(const Entry& entry) {
    Prop prop{.cell = cell_of(entry), .picture = art_.picture(*entry.object)};
    const std::string loot = property(entry.object->properties, "loot");
    if (entry.role == LayerRole::chests) {
      prop.kind = PropKind::chest;
      prop.item = item_named(entry, loot, ItemKind::weapon, errors::default_weapon_given());
      if (prop.item == ItemId::none) prop.item = pick_for(prop.cell, content_.all(ItemKind::weapon, 1));
    } else if (entry.role == LayerRole::items) {
      prop.kind = PropKind::item;
      prop.item = item_named(entry, loot.empty() ? property(entry.object->properties, "kind") : loot,
                             std::nullopt, errors::left_out());
      if (prop.item == ItemId::none) return;
    } else if (!normalize_name(loot).empty()) {
      prop.item = item_named(entry, loot, std::nullopt, errors::drops_nothing());
    }
    if (const auto fault = brand_prop(content_, kinds_, *entry.object, prop)) warn(entry.place(), *fault);
    if (!can_stand(prop.cell) || (prop.blocks() && !taken_.add(prop.cell)))
      return warn(entry.place(), errors::prop_blocked());
    level_.props.push_back(prop);
  }

  /// Chests open and decorations break, so only walls, chasms and locks can keep the hero from a foe.
  void check_goal(bool has_spawn) {
    const bool has_boss = std::ranges::any_of(
        level_.mobs, [&](const MobPlacement& mob) { return content_[mob.species].rank == Rank::boss; });
    const CellSet reachable = walkable_cells(level_);
    int foes = 0;
    for (std::size_t i = 0; i < level_.mobs.size(); ++i) {
      const Species& species = content_[level_.mobs[i].species];
      if (has_boss ? species.rank != Rank::boss : species.rank == Rank::passive) continue;
      ++foes;
      const auto is_reachable = [&](Facing facing) {
        return reachable.has(level_.mobs[i].cell + ahead(facing));
      };
      if (has_spawn && std::ranges::none_of(facings, is_reachable))
        refuse(mob_entries_[i]->place(), has_boss ? errors::boss_unreachable() : errors::mob_unreachable());
    }
    if (boss_misplaced_ || is_damaged(LayerRole::passive, LayerRole::boss)) return;
    if (foes == 0) return refuse({}, errors::no_enemies());
    if (!has_boss) warn({}, errors::no_boss());
  }

  const tiled::Map& map_;
  const Content& content_;
  KindIndex kinds_;
  Findings& findings_;
  MapArt art_;
  std::vector<Entry> entries_;
  std::vector<const Entry*> mob_entries_;
  std::vector<const tiled::ObjectLayer*> ornamental_;
  std::set<SpeciesId> drawn_by_gid_;
  bool boss_misplaced_ = false;
  TilePos origin_;
  CellSet taken_;
  Level level_;
};

/// Warns of a content file that the user may expect to count, though it is not beside the map.
void check_other_content(MapFiles& files, Findings& findings) {
  const auto path = files.find_anywhere(content_file);
  if (!path) return;
  const std::string text =
      attempt([&]() -> Expected<std::string> { return files.read(*path).value_or(""); }).value_or("");
  if (text.contains("dungeon") && !default_content_text().starts_with(text))
    findings.warnings.push_back(errors::content_elsewhere().at({places::file(*path)}));
}

SharedContent content_for(MapFiles& files, const SharedContent& usual, tiled::Rules rules,
                          Findings& findings) {
  auto changes = files.read_beside_map(content_file);
  // Version 0.1 took the file from any folder.
  if (!changes && rules == tiled::Rules::version_0_1) changes = files.read(std::string(content_file));
  if (!changes) {
    check_other_content(files, findings);
    return usual;
  }
  const auto content = read_content(*changes);
  if (content) return *content;
  for (const Error& one : content.error())
    note(findings.problems, errors::nested(one).at({places::file(content_file)}));
  return usual;
}

}  // namespace

ImportResult import_map(const MapSource& source, const std::string& path, const SharedContent& usual,
                        tiled::Rules rules) {
  try {
    MapFiles files(source, path);
    const tiled::Files read = [&](const std::string& wanted) { return files.read(wanted); };
    auto map = tiled::read_map(path, read, files.class_files(), rules);
    if (!map) return std::unexpected(map.error());
    Findings findings{map->damage, map->warnings};
    const SharedContent content = content_for(files, usual, rules, findings);
    Importer importer(*map, read, content->under(ruleset_of(*map)), findings);
    PlayableMap playable{.title = files.title(), .level = importer.run()};
    playable.content = importer.content_as_drawn();
    // A fault in the files is often the cause of what follows.
    const Errors about_files = files.warnings();
    findings.warnings.insert(findings.warnings.begin(), about_files.begin(), about_files.end());
    return ImportedMap{std::move(*map), std::move(playable), std::move(findings)};
  } catch (const std::exception& failure) {
    return std::unexpected(Errors{error_of(failure)});
  }
}

}  // namespace parlor::dungeon
