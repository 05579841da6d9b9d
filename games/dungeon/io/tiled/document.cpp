#include "dungeon/io/tiled/document.hpp"

#include <sodium.h>
#include <zlib.h>
#include <zstd.h>

#include <charconv>
#include <cmath>
#include <pugixml.hpp>
#include <sstream>

#include "dungeon/errors.hpp"
#include "engine/errors.hpp"
#include "engine/names.hpp"
#include "engine/quote.hpp"
#include "engine/text_faults.hpp"

namespace parlor::dungeon::tiled {

namespace {

void check_depth(int depth) {
  if (depth > limits::nesting) throw Damage(errors::too_deep(limits::nesting));
}

/// Tiles that are elements become text, as if they had been written as CSV.
std::string tile_text(pugi::xml_node holder) {
  std::string text = holder.text().get();
  for (const pugi::xml_node tile : holder.children("tile"))
    text.append(*tile.attribute("gid").value() != 0 ? tile.attribute("gid").value() : "0").append(",");
  return text;
}

Node attributes_of(pugi::xml_node element) {
  Node node = Node::object();
  for (const pugi::xml_attribute attribute : element.attributes()) node[attribute.name()] = attribute.value();
  return node;
}

void add_data(Node& layer, pugi::xml_node data) {
  layer.update(attributes_of(data));
  layer["data"] = tile_text(data);
  for (const pugi::xml_node chunk : data.children("chunk"))
    layer["chunks"].emplace_back(attributes_of(chunk))["data"] = tile_text(chunk);
}

void add_image(Node& holder, pugi::xml_node image) {
  const pugi::xml_node data = image.child("data");
  holder["image"] =
      data.empty() ? image.attribute("source").value() : std::string("data:,") + data.text().get();
  holder["transparentcolor"] = image.attribute("trans").value();
  holder["imagewidth"] = image.attribute("width").value();
  holder["imageheight"] = image.attribute("height").value();
}

/// An entry of objecttypes.xml becomes a class of a project.
Node class_from_xml(pugi::xml_node type) {
  Node node = attributes_of(type);
  for (const pugi::xml_node property : type.children("property"))
    node["members"].emplace_back(attributes_of(property))["value"] = property.attribute("default").value();
  return node;
}

Node from_xml(pugi::xml_node element, int depth) {
  check_depth(depth);
  Node node = attributes_of(element);
  for (const pugi::xml_node child : element.children()) {
    const std::string name = child.name();
    if (name == "data") {
      add_data(node, child);
    } else if (name == "image") {
      add_image(node, child);
    } else if (name == "tileoffset") {
      node[name] = attributes_of(child);
    } else if (name == "polygon" || name == "polyline") {
      node[name] = child.attribute("points").value();
    } else if (name == "objecttype") {
      node["propertyTypes"].push_back(class_from_xml(child));
    } else if (name == "animation") {
      for (const pugi::xml_node frame : child.children("frame")) node[name].push_back(attributes_of(frame));
    } else if (name == "properties") {
      for (const pugi::xml_node property : child.children("property"))
        node["properties"].emplace_back(attributes_of(property)).emplace("value", property.text().get());
    } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
      node["layers"].emplace_back(from_xml(child, depth + 1))["type"] = name == "layer" ? "tilelayer" : name;
    } else if (name == "tileset" || name == "tile" || name == "object") {
      Node inner = from_xml(child, depth + 1);
      (std::string_view(element.name()) == "template" ? node[name] : node[name + "s"].emplace_back()) =
          std::move(inner);
    }
  }
  return node;
}

Node parse_json(std::string_view content) {
  try {
    return Node::parse(content, [](int depth, Node::parse_event_t, const Node&) {
      check_depth(depth / 2);
      return true;
    });
  } catch (const Node::exception&) {
    throw Damage(errors::nested(json_fault(content).value()));
  }
}

Error xml_fault(const pugi::xml_parse_result& result, std::string_view content) {
  if (result.status == pugi::status_no_document_element) return errors::neither_xml_nor_json();
  const bool is_open =
      result.status == pugi::status_end_element_mismatch || result.offset + 1 >= std::ssize(content);
  return errors::bad_xml({.line = std::ranges::count(content.substr(0, result.offset), '\n') + 1,
                          .cause = is_open ? errors::xml_tag_open() : errors::xml_bad_tag()});
}

std::size_t cells_in(const TileRect& area) { return static_cast<std::size_t>(area.width()) * area.height(); }

[[noreturn]] void refuse_tile(const TileRect& area, std::size_t place) {
  const int width = std::max(1, area.width());
  const auto at = static_cast<int>(place);
  throw Damage(errors::bad_tile({.x = area.min.x + at % width, .y = area.min.y + at / width}));
}

std::vector<Gid> decode_csv(std::string_view text, const TileRect& area) {
  const std::size_t count = cells_in(area);
  constexpr std::string_view between = ", \t\r\n";
  std::vector<Gid> gids;
  for (auto at = text.find_first_not_of(between); at < text.size() && gids.size() <= count;
       at = text.find_first_not_of(between, at)) {
    const auto [end, error] =
        std::from_chars(text.data() + at, text.data() + text.size(), gids.emplace_back());
    if (error != std::errc()) refuse_tile(area, gids.size() - 1);
    at = end - text.data();
  }
  return gids;
}

/// Never to more than `size`, whatever the data claims.
Buffer unpack(Buffer packed, const std::string& compression, std::size_t size) {
  if (compression.empty()) return packed;
  Buffer bytes(size);
  bool whole = false;
  if (compression == "zstd") {
    whole = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size;
  } else if (compression == "zlib" || compression == "gzip") {
    constexpr int either_header = 32;
    z_stream stream{.next_in = packed.data(),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = bytes.data(),
                    .avail_out = static_cast<uInt>(size)};
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
    whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
  } else {
    throw Damage(errors::unknown_compression(in_quotes(compression)));
  }
  if (!whole) throw Damage(errors::bad_layer_data(compression));
  return bytes;
}

}  // namespace

Node parse_document(std::string_view content) {
  if (content.size() > limits::file_bytes) throw Damage(errors::file_too_large(limits::file_bytes >> 20U));
  if (content.empty()) throw Damage(errors::empty_file());
  if (const auto first = content.find_first_of("<{"); first < content.size() && content[first] == '{')
    return parse_json(content);
  pugi::xml_document document;
  if (const auto parsed = document.load_buffer(content.data(), content.size()); !parsed)
    throw Damage(xml_fault(parsed, content));
  return from_xml(document.document_element(), 0);
}

const Node& member(const Node& node, std::string_view key) {
  static const Node none;
  const auto found = node.find(key);
  return found == node.end() ? none : *found;
}

std::string text_in(const Node& node, std::string_view key) {
  const Node& value = member(node, key);
  if (value.is_string()) return value;
  return value.is_number() || value.is_boolean() ? value.dump() : "";
}

double number_in(const Node& node, std::string_view key, double fallback) {
  constexpr double largest = std::numeric_limits<Gid>::max();
  const std::string text = text_in(node, key);
  const auto start = text.find_first_not_of(' ');
  if (start == std::string::npos) return fallback;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data() + start, text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.find_last_not_of(' ') + 1 ||
      !(std::abs(number) <= largest))
    throw Damage(errors::bad_number({.key = key, .text = in_quotes(text.substr(0, 40))}));
  return number;
}

int whole_in(const Node& node, std::string_view key, int fallback) {
  constexpr int largest = 1 << 20;
  const double number = number_in(node, key, fallback);
  if (std::abs(number) > largest) throw Damage(errors::number_too_large({.key = key, .max = largest}));
  return static_cast<int>(number);
}

bool flag_in(const Node& node, std::string_view key, bool fallback) {
  const std::string text = text_in(node, key);
  return text.empty() ? fallback : text == "1" || text == "true";
}

Gid gid_in(const Node& node, std::string_view key) {
  return static_cast<Gid>(static_cast<std::int64_t>(number_in(node, key)));
}

Vec2 point_in(const Node& node, std::string_view x, std::string_view y) {
  return {static_cast<float>(number_in(node, x)), static_cast<float>(number_in(node, y))};
}

std::optional<Colour> colour_in(const Node& node, std::string_view key) {
  const std::string text = normalize_name(text_in(node, key));
  if (text.empty()) return std::nullopt;
  const std::string digits = text.substr(text.starts_with('#') ? 1 : 0);
  Colour colour = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), colour, 16).ptr;
  if (end != digits.data() + digits.size() || (digits.size() != 6 && digits.size() != 8))
    throw Damage(errors::bad_map_colour({.key = key, .text = in_quotes(text.substr(0, 40))}));
  return digits.size() == 6 ? colour | 0xFF00'0000U : colour;
}

std::string type_in(const Node& node) {
  const std::string type = text_in(node, "type");
  return type.empty() ? text_in(node, "class") : type;
}

void add_properties(Properties& properties, const Node& owner, std::string_view key) {
  const Node& all = member(owner, key);
  for (auto one = all.begin(); one != all.end(); ++one) {
    // Before Tiled 1.2, JSON keyed them by name.
    if (all.is_object()) {
      properties.emplace(normalize_name(one.key()), text_in(all, one.key()));
    } else {
      properties.emplace(normalize_name(text_in(*one, "name")), text_in(*one, "value"));
    }
  }
}

Node list_keyed_tiles(const Node& tileset) {
  const Node& keyed = member(tileset, "tiles");
  Node by_id = keyed.is_object() ? keyed : Node::object();
  for (const auto& entry : member(tileset, "tileproperties").items())
    by_id[entry.key()]["properties"] = entry.value();
  Node tiles = Node::array();
  for (const auto& entry : by_id.items()) tiles.emplace_back(entry.value())["id"] = entry.key();
  return tiles;
}

std::vector<Vec2> outline_of(const Node& object) {
  const Node& outline = member(object, object.contains("polygon") ? "polygon" : "polyline");
  std::vector<Vec2> points;
  if (!outline.is_string()) {
    for (const Node& point : outline) points.push_back(point_in(point, "x", "y"));
    return points;
  }
  std::istringstream text(outline.get<std::string>());
  for (std::string x, y; std::getline(text, x, ',') && text >> y;)
    points.push_back(point_in(Node{{"x", x}, {"y", y}}, "x", "y"));
  return points;
}

Buffer decode_base64(std::string_view text) {
  Buffer bytes(text.size() + 1);
  std::size_t size = 0;
  if (sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), " \t\r\n", &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0)
    throw Damage(errors::bad_base64());
  bytes.resize(size);
  return bytes;
}

std::vector<Gid> decode_tiles(const Node& data, const Node& layer, const TileRect& area) {
  const std::size_t count = cells_in(area);
  std::vector<Gid> gids;
  if (data.is_array()) {
    for (const Node& gid : data) {
      if (!gid.is_number_unsigned()) refuse_tile(area, gids.size());
      gids.push_back(gid);
    }
  } else if (data.is_string() && text_in(layer, "encoding") == "base64") {
    const Buffer bytes = unpack(decode_base64(data.get_ref<const std::string&>()),
                                text_in(layer, "compression"), count * sizeof(Gid));
    gids.resize(bytes.size() / sizeof(Gid));
    for (std::size_t at = 0; at < gids.size() * sizeof(Gid); ++at)
      gids[at / sizeof(Gid)] |= Gid{bytes[at]} << (8 * (at % sizeof(Gid)));
  } else if (data.is_string()) {
    gids = decode_csv(data.get_ref<const std::string&>(), area);
  }
  if (gids.empty()) gids.resize(count);
  if (gids.size() != count)
    throw Damage(gids.size() < count ? errors::too_few_tiles(count) : errors::too_much_tile_data(count));
  return gids;
}

}  // namespace parlor::dungeon::tiled
