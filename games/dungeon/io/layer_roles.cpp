#include "dungeon/io/layer_roles.hpp"

#include "dungeon/errors.hpp"
#include "engine/names.hpp"
#include "engine/quote.hpp"
#include "engine/unicode.hpp"

namespace parlor::dungeon {

namespace {

constexpr std::size_t longest_value = 80;

/// By `LayerRole`.
const std::vector<std::string>& layer_names() {
  static const std::vector<std::string> names{"PassiveMobs", "NormalMobs",   "EliteMobs",
                                              "BossMobs",    "UtilsObjects", "Chests",
                                              "Decorations", "Items",        "Features"};
  return names;
}

std::string kind_key(std::string_view name) {
  return normalize_name(fold_name(name.substr(0, longest_value)));
}

/// Such as "Wall", "Walls 2" or "Collision".
bool suggests_walls(const tiled::Layer& layer) {
  std::string letters = normalize_name(layer.name);
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  return letters == "wall" || letters == "walls" || letters.starts_with("collision");
}

/// The role of a layer such as "Normal_Mobs" or "Mobs".
std::optional<std::string> suggested_layer(const tiled::Layer& layer) {
  const std::string name = normalize_name(layer.name.substr(0, longest_value));
  std::string nearest = nearest_name(name, layer_names());
  if (4 * edit_distance(name, normalize_name(nearest)) <= nearest.size()) return nearest;
  if (name.ends_with("mobs") || name == "enemies" || name == "monsters")
    return layer_names()[index(LayerRole::normal)];
  return std::nullopt;
}

class LayerCheck {
 public:
  LayerCheck(const tiled::Map& map, const Content& content) : map_(map), content_(content), kinds_(content) {}

  Errors run() {
    for (const tiled::TileLayer& layer : map_.tile_layers) check_tiles(layer);
    for (const tiled::ObjectLayer& layer : map_.object_layers) {
      if (layer.objects.empty()) continue;
      const auto role = role_of_layer(layer.name, content_.ruleset);
      role ? check_played(layer, *role) : check_unplayed(layer);
    }
    for (const tiled::ImageLayer& layer : map_.image_layers) check_name(layer);
    for (const tiled::Layer& group : map_.groups) {
      const auto is_namesake = [&](const tiled::Layer& layer) {
        return normalize_name(layer.name) == normalize_name(group.name);
      };
      if (std::ranges::none_of(map_.tile_layers, is_namesake) &&
          std::ranges::none_of(map_.object_layers, is_namesake))
        check_name(group);
    }
    return std::move(warnings_);
  }

 private:
  void warn(const tiled::Layer& layer, const Error& warning) {
    warnings_.push_back(warning.at({layer.place()}));
  }
  void warn(const tiled::Layer& layer, const tiled::Object& object, const Error& warning) {
    warnings_.push_back(warning.at({layer.place(), object.place()}));
  }

  /// For a layer that plays no part. True if it warns.
  bool check_name(const tiled::Layer& layer) {
    const bool has_role = role_of_layer(layer.name, content_.ruleset).has_value();
    if (!has_role && !suggests_walls(layer)) return false;
    warn(layer, has_role ? errors::not_an_object_layer() : errors::layer_blocks_nothing());
    return true;
  }

  /// The layer on which a thing of that name plays.
  [[nodiscard]] std::optional<LayerRole> role_of_kind(const std::string& name) const {
    if (const auto species = kinds_.species(name)) return static_cast<LayerRole>(content_[*species].rank);
    if (kinds_.item(name)) return LayerRole::items;
    const bool is_ground = std::ranges::count(ground_names.begin() + 1, ground_names.end(), name) > 0;
    if (content_.is_modern() && (is_ground || kinds_.item(name, ItemKind::hazard)))
      return LayerRole::features;
    return normalize_name(name) == "spawnpoint" ? std::optional(LayerRole::spawn) : std::nullopt;
  }

  static Error misplaced(std::string_view name, LayerRole role) {
    return errors::on_wrong_layer(
        {.name = in_quotes(name.substr(0, longest_value)), .layer = in_quotes(layer_names()[index(role)])});
  }

  void check_tiles(const tiled::TileLayer& layer) {
    std::map<tiled::Gid, TilePos> first_cells;
    layer.each_tile([&](TilePos cell, tiled::Gid gid) {
      // Tiles that the tileset does not describe share one entry.
      first_cells.try_emplace(map_.tile_of(gid) != nullptr ? tiled::without_flags(gid) : 0, cell);
    });
    if (first_cells.empty() || (!is_walls(layer) && check_name(layer))) return;
    if (is_walls(layer) && !layer.style.visible) warn(layer, errors::hidden_but_played());
    for (const auto& [gid, cell] : first_cells) {
      const tiled::Tile* tile = map_.tile_of(gid);
      if (tile == nullptr || !layer.style.visible) continue;
      for (const std::string& name : {property(tile->properties, "kind"), tile->type}) {
        const auto role = role_of_kind(name);
        if (!role) continue;
        warnings_.push_back(
            misplaced(name, *role).at({layer.place(), places::cell({.x = cell.x, .y = cell.y})}));
        return;
      }
    }
  }

  void check_played(const tiled::ObjectLayer& layer, LayerRole role) {
    const auto warn_of_first = [&](auto is_wrong, const Error& warning) {
      if (const auto found = std::ranges::find_if(layer.objects, is_wrong); found != layer.objects.end())
        warn(layer, *found, warning);
    };
    if (role == LayerRole::spawn)
      return warn_of_first(std::not_fn(is_spawn_point), errors::not_a_spawn_point());
    const tiled::LayerStyle& style = layer.style;
    if (style.visible) {
      warn_of_first([](const tiled::Object& object) { return !object.visible; }, errors::hidden_but_played());
    } else {
      warn(layer, errors::hidden_but_played());
    }
    const bool is_styled = style.opacity < 1 || style.tint != tiled::LayerStyle().tint ||
                           !style.blend.empty() || style.has_parallax;
    warn_of_first(
        [&](const tiled::Object& object) {
          return object.gid != 0 && (is_styled || object.opacity < 1 || object.turns != 0);
        },
        errors::drawn_plainly());
  }

  void check_unplayed(const tiled::ObjectLayer& layer) {
    if (check_name(layer) || !layer.style.visible) return;
    if (role_of_layer(layer.name, Ruleset::modern)) return warn(layer, errors::needs_modern());
    for (const tiled::Object& object : layer.objects) {
      for (const std::string& name : {property(object.properties, "kind"), object.type, object.name}) {
        if (const auto role = role_of_kind(name)) return warn(layer, object, misplaced(name, *role));
      }
      const std::string loot = property(object.properties, "loot");
      if (loot.empty()) continue;
      const bool is_weapon = kinds_.item(loot, ItemKind::weapon).has_value();
      return warn(layer, object, misplaced(loot, is_weapon ? LayerRole::chests : LayerRole::decorations));
    }
    if (const auto meant = suggested_layer(layer))
      return warn(layer, errors::unknown_layer(in_quotes(*meant)));
    const auto shape = std::ranges::find_if(
        layer.objects, [](const tiled::Object& object) { return object.visible && object.gid == 0; });
    if (shape != layer.objects.end()) warn(layer, *shape, errors::shapes_not_drawn());
  }

  const tiled::Map& map_;
  const Content& content_;
  KindIndex kinds_;
  Errors warnings_;
};

}  // namespace

Ruleset ruleset_of(const tiled::Map& map) {
  return same_name(property(map.properties, "ruleset"), "modern") ? Ruleset::modern : Ruleset::classic;
}

std::optional<LayerRole> role_of_layer(std::string_view name, Ruleset ruleset) {
  const std::string key = normalize_name(name);
  if (key == "features" && ruleset == Ruleset::classic) return std::nullopt;
  if (key == "bosses") return LayerRole::boss;
  if (key == "utilobjects") return LayerRole::spawn;
  if (key == "chest") return LayerRole::chests;
  const auto& names = layer_names();
  const auto found = std::ranges::find(names, key, normalize_name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<LayerRole>(found - names.begin()));
}

bool is_walls(const tiled::Layer& layer) { return normalize_name(layer.name) == "walls"; }

bool is_spawn_point(const tiled::Object& object) {
  return normalize_name(object.name) == "spawnpoint" || normalize_name(object.type) == "spawnpoint";
}

std::string property(const tiled::Properties& properties, std::string_view name) {
  const auto found = properties.find(name);
  return found == properties.end() ? "" : found->second.substr(0, longest_value);
}

KindIndex::KindIndex(const Content& content) : content_(content) {
  for (std::size_t id = 0; id < content.species.size(); ++id)
    species_.emplace(kind_key(content.species[id].key), static_cast<SpeciesId>(id));
  for (std::size_t id = 0; id < content.items.size(); ++id) {
    for (const std::string& name : {content.items[id].key, content.items[id].name})
      items_.emplace(kind_key(name), static_cast<ItemId>(id));
  }
}

std::optional<SpeciesId> KindIndex::species(std::string_view name) const {
  // Two kinds may differ only in the case of a letter that is not ASCII.
  if (const auto exact = find_key<SpeciesId>(content_.species, name)) return exact;
  const auto found = species_.find(kind_key(name));
  return found == species_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<ItemId> KindIndex::item(std::string_view name, std::optional<ItemKind> kind) const {
  for (auto [entry, end] = items_.equal_range(kind_key(name)); entry != end; ++entry) {
    const Item& found = content_[entry->second];
    if (!found.is_disguise && (kind ? found.kind == kind : is_carried(found.kind))) return entry->second;
  }
  return std::nullopt;
}

Errors layer_warnings(const tiled::Map& map, const Content& content) {
  return LayerCheck(map, content).run();
}

}  // namespace parlor::dungeon
