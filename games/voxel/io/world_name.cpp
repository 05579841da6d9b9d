#include "voxel/io/world_name.hpp"

#include <nlohmann/json.hpp>
#include <regex>

namespace parlor::voxel {

namespace {

constexpr std::string_view unnamed = "My world";
constexpr int longest = 60;

std::string valid_utf8(std::string_view bytes) {
  using nlohmann::json;
  return json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace));
}

bool begins_character(char byte) { return (byte & 0xC0) != 0x80; }

}  // namespace

std::string sanitized_name(std::string_view name) {
  std::string mended;
  int characters = 0;
  for (const char byte : valid_utf8(name)) {
    const bool is_blank = static_cast<unsigned char>(byte) <= ' ' || byte == '\x7F';
    if (is_blank && (mended.empty() || mended.ends_with(' '))) continue;
    if (begins_character(byte) && ++characters > longest) break;
    mended += is_blank ? ' ' : byte;
  }
  if (mended.ends_with(' ')) mended.pop_back();
  return mended.empty() ? std::string(unnamed) : mended;
}

std::string desktop_name(std::string_view name) {
  static const std::regex refused("[^A-Za-z0-9 _-]+");
  static const std::regex windows_device("CON|PRN|AUX|NUL|(COM|LPT)[0-9]", std::regex::icase);
  std::string plain = std::regex_replace(sanitized_name(name), refused, "_");
  if (plain.find_first_not_of("_ ") == std::string::npos) return std::string(unnamed);
  return std::regex_match(plain, windows_device) ? plain + "_" : plain;
}

}  // namespace parlor::voxel
