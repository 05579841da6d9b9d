#include "dungeon/io/map_features.hpp"

#include <charconv>

#include "dungeon/errors.hpp"
#include "engine/quote.hpp"

namespace parlor::dungeon {

namespace {

constexpr std::array<std::pair<std::string_view, PropKind>, 3> fixtures{
    {{"lever", PropKind::lever}, {"key", PropKind::key}, {"gold", PropKind::gold}}};
/// All of a map's terrain covers at most this many times its cells.
constexpr int most_coats = 8;
constexpr int most_gold = 9999;

/// "Locked door" and "locked_door" are both "lockeddoor".
std::string feature_key(std::string_view name) {
  std::string key = normalize_name(name);
  std::erase_if(key, [](char letter) { return letter == '-' || letter == '_'; });
  return key;
}

bool is_set(const tiled::Object& object, std::string_view name) {
  return same_name(property(object.properties, name), "true");
}

std::vector<std::string> names_of_kinds(const Content& content, std::initializer_list<ItemKind> kinds) {
  std::vector<std::string> names;
  for (const ItemKind kind : kinds) {
    for (const ItemId id : content.all(kind)) names.push_back(content[id].name);
  }
  return names;
}

}  // namespace

std::vector<std::string_view> feature_names() {
  std::vector<std::string_view> names(ground_names.begin() + 1, ground_names.end());
  for (const auto& [name, kind] : fixtures) names.push_back(name);
  return names;
}

FeaturePlacer::FeaturePlacer(const Content& content, const KindIndex& kinds, Level& level)
    : content_(content),
      kinds_(kinds),
      level_(level),
      cells_left_(std::int64_t{most_coats} * level.open.bounds().width() * level.open.bounds().height()) {
  level.ground = {level.open.bounds().width(), level.open.bounds().height()};
}

std::optional<Error> FeaturePlacer::place(const tiled::Object& object, TilePos cell, TilePos cell_pixels) {
  const std::string stated = property(object.properties, "kind");
  const std::string kind = stated.empty() ? object.type.substr(0, 80) : stated;
  if (!level_.open.bounds().contains(cell)) return errors::prop_blocked();
  if (const auto ground = std::ranges::find(ground_names, feature_key(kind), feature_key);
      ground != ground_names.end()) {
    cover(object, cell, cell_pixels, static_cast<Ground>(ground - ground_names.begin()));
    return std::nullopt;
  }
  auto prop = prop_for(object, kind);
  if (!prop) {
    auto names = names_of_kinds(content_, {ItemKind::hazard, ItemKind::shrine});
    for (const std::string_view name : feature_names()) names.emplace_back(name);
    return errors::unknown_feature(
        {.name = in_quotes(kind), .nearest = in_quotes(nearest_name(kind, names))});
  }
  if (!level_.open.has(cell)) return errors::prop_blocked();
  prop->cell = cell;
  if (prop->kind == PropKind::lever)
    levers_.emplace_back(normalize_name(property(object.properties, "opens")), level_.props.size());
  level_.props.push_back(*prop);
  return std::nullopt;
}

/// A secret door is a wall until it is found, and any other door takes a wall's place.
void FeaturePlacer::cover(const tiled::Object& object, TilePos cell, TilePos cell_pixels, Ground ground) {
  const auto cells_in = [](float pixels, int cell_size) {
    return static_cast<int>(std::clamp(std::round(pixels / static_cast<float>(cell_size)), 1.0F,
                                       static_cast<float>(longest_side)));
  };
  const TilePos size{cells_in(object.size.x, cell_pixels.x), cells_in(object.size.y, cell_pixels.y)};
  const TilePos corner = cell - TilePos{size.x / 2, size.y / 2};
  const TileRect area = TileRect{corner, corner + size - TilePos{1, 1}}.clipped_to(level_.open.bounds());
  cells_left_ -= std::int64_t{area.width()} * area.height();
  for (const TilePos one : cells_left_ >= 0 ? area : TileRect{cell, cell}) {
    if (ground >= Ground::door)
      ground == Ground::secret_door ? level_.open.remove(one) : void(level_.open.add(one));
    if (level_.open.has(one) || ground == Ground::secret_door) level_.ground[one] = ground;
  }
  if (ground == Ground::gate) gates_.emplace_back(normalize_name(object.name), cell);
}

std::optional<Prop> FeaturePlacer::prop_for(const tiled::Object& object, const std::string& kind) const {
  if (const auto fixture =
          std::ranges::find(fixtures, feature_key(kind), &decltype(fixtures)::value_type::first);
      fixture != fixtures.end()) {
    const std::string written = normalize_name(property(object.properties, "amount"));
    int amount = content_.extras.gold_pile;
    std::from_chars(written.data(), written.data() + written.size(), amount);
    return Prop{.kind = fixture->second,
                .amount = fixture->second == PropKind::gold ? std::clamp(amount, 1, most_gold) : 0};
  }
  if (const auto shrine = kinds_.item(kind, ItemKind::shrine))
    return Prop{.kind = PropKind::shrine, .item = *shrine};
  if (const auto hazard = kinds_.item(kind, ItemKind::hazard)) {
    const auto is_barrel = [&](const Theme& theme) {
      return std::ranges::count(theme.region.barrels, *hazard) > 0;
    };
    if (std::ranges::any_of(content_.themes, is_barrel))
      return Prop{.kind = PropKind::decoration, .item = *hazard};
    return Prop{.kind = PropKind::trap, .item = *hazard, .hidden = is_set(object, "hidden")};
  }
  const auto item = kinds_.item(kind);
  if (!item) return std::nullopt;
  return Prop{.kind = is_set(object, "choice") ? PropKind::offer : PropKind::ware, .item = *item};
}

void FeaturePlacer::link_levers() {
  constexpr std::size_t most_linked = 1000;
  gates_.resize(std::min(gates_.size(), most_linked));
  for (const auto& [wanted, place] : levers_) {
    Prop& lever = level_.props[place];
    const auto best = std::ranges::min_element(gates_, {}, [&](const auto& gate) {
      return std::pair(wanted.empty() || gate.first != wanted, steps_between(gate.second, lever.cell));
    });
    if (best != gates_.end()) lever.target = best->second;
  }
}

std::optional<Error> brand_prop(const Content& content, const KindIndex& kinds, const tiled::Object& object,
                                Prop& prop) {
  const std::string name = property(object.properties, "brand");
  if (name.empty() || !content.is_modern() || prop.kind == PropKind::decoration) return std::nullopt;
  prop.brand = kinds.item(name, ItemKind::enchantment).value_or(ItemId::none);
  prop.hidden = prop.brand != ItemId::none;
  if (prop.hidden) return std::nullopt;
  return errors::unknown_brand(
      {.name = in_quotes(name),
       .nearest = in_quotes(nearest_name(name, names_of_kinds(content, {ItemKind::enchantment})))});
}

bool is_placed_as_feature(const Content& content, const Prop& prop) {
  return prop.kind >= PropKind::trap ||
         (prop.item != ItemId::none && content[prop.item].kind == ItemKind::hazard);
}

std::string gate_name(TilePos cell) {
  return "Gate " + std::to_string(cell.x) + "," + std::to_string(cell.y);
}

tiled::Properties properties_of(const Content& content, const Prop& prop) {
  tiled::Properties properties;
  if (prop.item != ItemId::none)
    properties[is_placed_as_feature(content, prop) ? "kind" : "loot"] = content[prop.item].label();
  if (prop.brand != ItemId::none) properties["brand"] = content[prop.brand].name;
  if (prop.kind == PropKind::gold) properties["amount"] = std::to_string(prop.amount);
  if (prop.kind == PropKind::trap) properties["hidden"] = prop.hidden ? "true" : "false";
  if (prop.kind == PropKind::lever) properties["opens"] = gate_name(prop.target);
  if (prop.kind == PropKind::offer) properties["choice"] = "true";
  return properties;
}

}  // namespace parlor::dungeon
