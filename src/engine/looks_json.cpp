#include <sodium.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/looks.hpp"

namespace parlor {

namespace {

constexpr int base64_variant = sodium_base64_VARIANT_ORIGINAL;

std::string to_base64(Bytes bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), base64_variant), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), base64_variant);
  text.pop_back();
  return text;
}

/// Empty if it is malformed.
Buffer from_base64(std::string_view text) {
  Buffer bytes(text.size());
  std::size_t size = 0;
  const int status = sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, &size,
                                       nullptr, base64_variant);
  bytes.resize(status == 0 ? size : 0);
  return bytes;
}

bool are_short_lines(const Words& words, std::size_t max_characters) {
  return words.size() <= language_codes.size() && std::ranges::all_of(words, [&](const auto& one) {
           return is_short_line(one.second, max_characters);
         });
}

bool is_within_limits(const Look& look, const Looks& looks) {
  constexpr std::size_t longest_id = 100;
  const auto is_allowed = [](const auto& entry) {
    return std::ranges::any_of(tone_settings, [&](const ToneSetting& setting) {
      return entry.first == setting.key && entry.second >= setting.min && entry.second <= setting.max;
    });
  };
  return std::max({look.group.size(), look.id.size(), look.base.size()}) <= longest_id &&
         are_short_lines(look.name, Look::max_name_characters) &&
         are_short_lines(look.about, Look::max_about_characters) &&
         (look.tint.empty() || is_colour(look.tint)) &&
         (look.image.empty() || looks.images.contains(look.image)) &&
         std::ranges::all_of(look.tone, is_allowed);
}

}  // namespace

nlohmann::json looks_to_json(const Looks& looks) {
  nlohmann::json object{{"kinds", nlohmann::json::array()}, {"images", nlohmann::json::object()}};
  for (const auto& [group, id, base, name, about, tint, image, tints_image, tone] : looks.kinds) {
    object["kinds"].push_back({{"group", group},
                               {"id", id},
                               {"base", base},
                               {"name", name},
                               {"about", about},
                               {"tint", tint},
                               {"image", image},
                               {"tints_image", tints_image},
                               {"tone", tone}});
  }
  for (const auto& [name, content] : looks.images) object["images"][name] = to_base64(content);
  return object;
}

std::optional<Looks> looks_from_json(const nlohmann::json& object) {
  try {
    Looks looks;
    if (std::max(object.at("kinds").size(), object.at("images").size()) > Looks::max_kinds)
      return std::nullopt;
    for (const auto& [name, text] : object.at("images").items()) {
      if (!looks.add_image(name, from_base64(text.get_ref<const std::string&>()))) return std::nullopt;
    }
    for (const nlohmann::json& one : object.at("kinds")) {
      looks.kinds.push_back({one.at("group"), one.at("id"), one.at("base"), one.at("name"), one.at("about"),
                             one.at("tint"), one.at("image"), one.at("tints_image"), one.at("tone")});
      if (!is_within_limits(looks.kinds.back(), looks)) return std::nullopt;
    }
    return looks;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace parlor
