#include "dungeon/tiled/document.hpp"

#include <fmt/format.h>
#include <sodium.h>
#include <zlib.h>
#include <zstd.h>

#include <charconv>
#include <cmath>
#include <pugixml.hpp>

#include "core/bytes.hpp"

namespace parlor::dungeon::tiled {

namespace {

using Fault = std::runtime_error;

void check_depth(int depth) {
  if (depth > limits::nesting) throw Fault(fmt::format("it is nested more than {} deep", limits::nesting));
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

Node from_xml(pugi::xml_node element, int depth) {
  check_depth(depth);
  Node node = attributes_of(element);
  for (const pugi::xml_node child : element.children()) {
    const std::string name = child.name();
    if (name == "data") {
      add_data(node, child);
    } else if (name == "image") {
      node["image"] = child.attribute("source").value();
      node["imagewidth"] = child.attribute("width").value();
      node["imageheight"] = child.attribute("height").value();
    } else if (name == "properties") {
      for (const pugi::xml_node property : child.children("property"))
        node["properties"].emplace_back(attributes_of(property)).emplace("value", property.text().get());
    } else if (name == "layer" || name == "objectgroup" || name == "group") {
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
  } catch (const Node::parse_error& error) {
    throw Fault(fmt::format("line {} is not sound JSON",
                            std::ranges::count(content.substr(0, error.byte), '\n') + 1));
  }
}

std::vector<Gid> decode_csv(std::string_view text, std::size_t count) {
  constexpr std::string_view between = ", \t\r\n";
  std::vector<Gid> gids;
  for (auto at = text.find_first_not_of(between); at < text.size() && gids.size() <= count;
       at = text.find_first_not_of(between, at)) {
    const auto [end, error] =
        std::from_chars(text.data() + at, text.data() + text.size(), gids.emplace_back());
    if (error != std::errc()) throw Fault(fmt::format("tile {} is not a tile's number", gids.size()));
    at = end - text.data();
  }
  return gids;
}

Buffer decode_base64(std::string_view text) {
  Buffer bytes(text.size() + 1);
  std::size_t size = 0;
  if (sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), " \t\r\n", &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0)
    throw Fault("its base64 is damaged");
  bytes.resize(size);
  return bytes;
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
    throw Fault(fmt::format("its compression, {:?}, is not zlib, gzip or zstd", compression));
  }
  if (!whole)
    throw Fault(fmt::format("its {} data is damaged, or is not the size of the layer", compression));
  return bytes;
}

}  // namespace

Node parse_document(std::string_view content) {
  if (content.size() > limits::file_bytes)
    throw Fault(fmt::format("it is larger than {} MB", limits::file_bytes >> 20U));
  if (const auto first = content.find_first_of("<{"); first < content.size() && content[first] == '{')
    return parse_json(content);
  pugi::xml_document document;
  if (const auto parsed = document.load_buffer(content.data(), content.size()); !parsed)
    throw Fault(fmt::format("line {} is not sound XML: {}",
                            std::ranges::count(content.substr(0, parsed.offset), '\n') + 1,
                            parsed.description()));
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
    throw Fault(fmt::format("{} is {:?}, which is not a number that it can be", key, text.substr(0, 40)));
  return number;
}

int whole_in(const Node& node, std::string_view key, int fallback) {
  constexpr int largest = 1 << 20;
  const double number = number_in(node, key, fallback);
  if (std::abs(number) > largest) throw Fault(fmt::format("{} is more than {}", key, largest));
  return static_cast<int>(number);
}

bool flag_in(const Node& node, std::string_view key, bool fallback) {
  const std::string text = text_in(node, key);
  return text.empty() ? fallback : text == "1" || text == "true";
}

std::vector<Gid> decode_tiles(const Node& data, const Node& layer, std::size_t count) {
  std::vector<Gid> gids;
  if (data.is_array()) {
    for (const Node& gid : data) {
      if (!gid.is_number_unsigned())
        throw Fault(fmt::format("tile {} is not a tile's number", gids.size() + 1));
      gids.push_back(gid);
    }
  } else if (data.is_string() && text_in(layer, "encoding") == "base64") {
    const Buffer bytes = unpack(decode_base64(data.get_ref<const std::string&>()),
                                text_in(layer, "compression"), count * sizeof(Gid));
    gids.resize(bytes.size() / sizeof(Gid));
    for (std::size_t at = 0; at < gids.size() * sizeof(Gid); ++at)
      gids[at / sizeof(Gid)] |= Gid{bytes[at]} << (8 * (at % sizeof(Gid)));
  } else if (data.is_string()) {
    gids = decode_csv(data.get_ref<const std::string&>(), count);
  }
  if (gids.empty()) gids.resize(count);
  if (gids.size() != count)
    throw Fault(
        fmt::format("it has too {} tiles for its {} cells", gids.size() < count ? "few" : "many", count));
  return gids;
}

}  // namespace parlor::dungeon::tiled
