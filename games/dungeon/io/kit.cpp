#include "dungeon/io/kit.hpp"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "dungeon/io/content_file.hpp"
#include "dungeon/io/map_features.hpp"
#include "dungeon/io/sheet_image.hpp"
#include "dungeon/sim/generator.hpp"
#include "engine/unicode.hpp"
#include "engine/zip.hpp"

namespace parlor::dungeon {

namespace {

using Element = pugi::xml_node;

struct Attribute {
  Attribute(const char* key, const auto& content) : name(key), value(fmt::format("{}", content)) {}
  const char* name;
  std::string value;
};

Element add(Element parent, const char* name, std::initializer_list<Attribute> attributes = {}) {
  Element element = parent.append_child(name);
  for (const auto& [key, value] : attributes) element.append_attribute(key) = value.c_str();
  return element;
}

void add_property(Element owner, const char* name, const std::string& value) {
  const Element list = owner.child("properties");
  add(list ? list : add(owner, "properties"), "property", {{"name", name}, {"value", value}});
}

std::string text_of_document(const pugi::xml_document& document) {
  std::ostringstream text;
  document.save(text, " ");
  return text.str();
}

Buffer buffer_of(std::string_view text) { return {text.begin(), text.end()}; }

std::map<std::string, Buffer> with_tileset(const Content& content) {
  return {{std::string(tileset_file), buffer_of(tileset_xml(content))},
          {std::string(sheet_file), sheet_png()}};
}

/// The smallest playable map: a walled room with a boss in it.
Level template_level(const Content& content) {
  Level level{.open = CellSet({{0, 0}, {23, 15}}),
              .spawn = {3, 8},
              .mobs = {{content.usual[index(Rank::boss)], {20, 8}}}};
  for (const TilePos cell : level.open.bounds().grown(-1)) level.open.add(cell);
  level.props.push_back({PropKind::chest, {3, 10}, content.all(ItemKind::weapon, 2).front()});
  level.scenery = std::make_shared<Scenery>(scenery_for(level.open, content.themes.front()));
  return level;
}

}  // namespace

bool is_kit_template(std::string_view path) { return fold_name(file_name_of(path)).starts_with("template."); }
bool is_kit_example(std::string_view path) {
  return ("/" + fold_name(path)).ends_with("/example/example.tmx");
}

std::string tileset_xml(const Content& content) {
  pugi::xml_document document;
  const int rows = sheet().rows();
  const Element tileset = add(document, "tileset",
                              {{"version", "1.8"},
                               {"name", "Undefined Behaviour"},
                               {"tilewidth", Sheet::tile},
                               {"tileheight", Sheet::tile},
                               {"tilecount", rows * Sheet::columns},
                               {"columns", Sheet::columns}});
  add(tileset, "image",
      {{"source", sheet_file}, {"width", Sheet::columns * Sheet::tile}, {"height", rows * Sheet::tile}});
  std::map<PictureId, std::string> kinds;
  for (const std::string_view name : feature_names()) kinds.emplace(sprite_named(name), name);
  const Content& all = content.under(Ruleset::modern);
  for (const Species& species : all.species) kinds.emplace(species.picture, species.name);
  for (const Item& item : all.items) {
    if (!item.is_disguise && (is_carried(item.kind) || item.kind >= ItemKind::hazard))
      kinds.emplace(item.picture, item.label());
  }
  for (const auto& [picture, kind] : kinds)
    add_property(add(tileset, "tile", {{"id", index(picture) - 1}}), "kind", kind);
  return text_of_document(document);
}

std::string level_xml(const Level& level, const Content& content, std::string_view folder) {
  constexpr int tile = Sheet::tile;
  const TileRect& bounds = level.open.bounds();
  pugi::xml_document document;
  Element map = add(document, "map",
                    {{"version", "1.8"},
                     {"orientation", "orthogonal"},
                     {"renderorder", "right-down"},
                     {"width", bounds.width()},
                     {"height", bounds.height()},
                     {"tilewidth", tile},
                     {"tileheight", tile},
                     {"infinite", 0}});
  if (content.is_modern()) add_property(map, "ruleset", "modern");
  add(map, "tileset", {{"firstgid", 1}, {"source", fmt::format("{}{}", folder, tileset_file)}});

  int layers = 0;
  for (const char* name : {"Ground", "Walls"}) {
    std::string csv;
    for (const TilePos cell : bounds)
      csv += fmt::format("{}{},", cell.x == 0 ? "\n" : "", index(level.scenery->layers[layers].tiles[cell]));
    csv.back() = '\n';
    const Element layer =
        add(map, "layer",
            {{"id", ++layers}, {"name", name}, {"width", bounds.width()}, {"height", bounds.height()}});
    add(layer, "data", {{"encoding", "csv"}}).text() = csv.c_str();
  }

  const auto group = [&](const char* name) {
    return add(map, "objectgroup", {{"id", ++layers}, {"name", name}});
  };
  int objects = 0;
  const auto put = [&](Element layer, TilePos cell, PictureId picture) {
    return add(layer, "object",
               {{"id", ++objects},
                {"gid", index(picture)},
                {"x", cell.x * tile},
                {"y", (cell.y + 1) * tile},
                {"width", tile},
                {"height", tile}});
  };
  const std::map<PropKind, Element> prop_layers{{PropKind::decoration, group("Decorations")},
                                                {PropKind::chest, group("Chests")},
                                                {PropKind::item, group("Items")}};
  const Element features = content.is_modern() ? group("Features") : Element();
  for (const TilePos cell : level.ground.bounds()) {
    const Ground ground = level.ground[cell];
    if (ground == Ground::plain) continue;
    Element object = put(features, cell, sprite_named(ground_names[index(ground)]));
    if (ground == Ground::gate) object.append_attribute("name") = gate_name(cell).c_str();
  }
  for (const Prop& prop : level.props) {
    if (prop.kind == PropKind::stairs) continue;
    const bool is_feature = is_placed_as_feature(content, prop);
    const Element object = put(is_feature ? features : prop_layers.at(prop.kind), prop.cell,
                               default_picture(prop, content.themes[level.theme], content));
    for (const auto& [name, value] : properties_of(content, prop)) add_property(object, name.c_str(), value);
  }
  const std::array mob_layers{group("PassiveMobs"), group("NormalMobs"), group("EliteMobs"),
                              group("BossMobs")};
  for (const MobPlacement& mob : level.mobs) {
    const Species& species = content[mob.species];
    add_property(put(mob_layers[index(species.rank)], mob.cell, species.picture), "kind", species.name);
  }
  put(group("UtilsObjects"), level.spawn, sprite_named("hero-down")).append_attribute("name") = "SpawnPoint";
  map.append_attribute("nextlayerid") = layers + 1;
  map.append_attribute("nextobjectid") = objects + 1;
  return text_of_document(document);
}

Buffer level_zip(const Level& level, const Content& content, const std::string& name) {
  auto files = with_tileset(content);
  files[name + ".tmx"] = buffer_of(level_xml(level, content));
  return write_zip(files);
}

Buffer kit_zip() {
  const Content& content = default_content()->under(Ruleset::modern);
  auto files = with_tileset(content);
  files["Template.tmx"] = buffer_of(level_xml(template_level(content), content));
  files["example/Example.tmx"] = buffer_of(
      level_xml(generate(content, {.seed = 7, .ruleset = Ruleset::modern}, 1).level, content, "../"));
  files[std::string(content_file)] = buffer_of(default_content_text());
  return write_zip(files);
}

}  // namespace parlor::dungeon
