// How a pack's kinds look and sound, and what they are called. The rules never read any of it.

#pragma once

#include <array>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "engine/error.hpp"

namespace parlor {

/// One text by language code.
using Words = std::map<std::string, std::string>;

struct Look {
  static constexpr std::size_t max_name_characters = 40;
  static constexpr std::size_t max_about_characters = 160;

  std::string group;  ///< See `KindTable`.
  std::string id;
  std::string base;  ///< The built-in kind whose art and sound it starts from: itself, if it is one.
  Words name;
  Words about;
  std::string tint;  ///< "#rrggbb", or empty.
  std::string image;  ///< A key of `Looks::images`, or empty.
  bool tints_image =
      false;  ///< Only if the image is its base's. Otherwise the tint is for what it does not cover.
  std::map<std::string, float> tone;  ///< By `ToneSetting::key`.
};

/// A number that a kind may change in its base's synthesised sound.
struct ToneSetting {
  const char* key;
  float min;
  float max;
};
constexpr std::array<ToneSetting, 4> tone_settings{
    {{"frequency", 40, 4000}, {"slide", -30, 30}, {"noise", 0, 2}, {"release", 0.02F, 0.6F}}};

constexpr std::array<const char*, 4> language_codes{"en", "vi", "zh", "ru"};

struct Looks {
  static constexpr std::size_t max_kinds = 256;
  static constexpr std::size_t max_image_bytes = std::size_t{256} << 10U;
  static constexpr int max_image_side = 1024;
  static constexpr std::size_t max_total_bytes = std::size_t{2} << 20U;
  static constexpr std::int64_t max_total_pixels = std::int64_t{8} << 20U;

  std::vector<Look> kinds;
  std::map<std::string, Buffer> images;

  /// Refuses what is not a bitmap that browsers decode, and what passes a limit.
  Expected<void> add_image(const std::string& name, Buffer content);
};

bool is_colour(std::string_view text);
/// Whether it is one line of 1 to so many characters.
bool is_short_line(std::string_view text, std::size_t max_characters);

/// What the page is sent, and what replays and worlds store. Images are in base64.
nlohmann::json looks_to_json(const Looks& looks);
/// It is untrusted. Nothing if it is malformed, or past a limit.
std::optional<Looks> looks_from_json(const nlohmann::json& object);

}  // namespace parlor
