// Seeded random packs, written from a game's schema alone, so that they reach every key that it has.

#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "core/random.hpp"
#include "engine/pack.hpp"

namespace parlor {

class RandomPack {
 public:
  RandomPack(const Game& game, std::uint64_t seed) : random_(seed), boldness_(random_.between(0.05F, 0.5F)) {
    write_table(pack_schema(game), "", boldness_);
    // Values that are each in range can be refused together, so lines are taken out until it passes.
    for (;;) {
      text = fmt::format("game = '{}'\nversion = 1\n{}\n", game.id(), fmt::join(lines_, "\n"));
      auto read = read_pack(bytes_of(text), {&game}, RulesOrigin::visitor);
      if (!read) {
        remove_lines(read.error());
      } else if (std::ranges::any_of(lines_,
                                     [](const std::string& line) { return line.contains("based_on"); })) {
        packed = std::move(*read);
        return;
      } else {
        // A pack that adds no kind tests too little.
        lines_.clear();
        write_table(pack_schema(game), "", boldness_);
      }
    }
  }

  std::string text;
  std::unique_ptr<Game> packed;

 private:
  using Json = nlohmann::json;

  bool chance(float odds) { return random_.fraction() < odds; }
  const Json& any_of(const Json& list) { return list[random_.below(list.size())]; }

  static bool is(const Json& schema, const char* type) {
    const Json types = schema.value("type", Json());
    return types == type || (types.is_array() && std::count(types.begin(), types.end(), type) > 0);
  }

  /// Mostly an end of the range, or a value near the low one, where the defaults are.
  std::string number(const Json& schema) {
    const double low = schema["minimum"];
    const double high = schema["maximum"];
    const double share = chance(0.5F) ? std::round(random_.fraction()) : std::pow(random_.fraction(), 3);
    const double value = low + share * (high - low);
    return is(schema, "number") ? fmt::format("{:f}", value) : fmt::format("{:.0f}", value);
  }

  /// Empty for one that it cannot make up, such as a floor plan.
  std::string value(const Json& schema) {
    if (schema.contains("enum")) return any_of(schema["enum"]).dump();
    if (schema.contains("anyOf")) return any_of(schema["anyOf"][0]["enum"]).dump();
    if (schema.contains("minimum")) return number(schema);
    if (is(schema, "boolean")) return chance(0.5F) ? "true" : "false";
    std::vector<std::string> parts;
    if (is(schema, "object")) {
      const Json properties = schema.value("properties", Json::object());
      for (const auto& [key, inner] : properties.items()) {
        if (const std::string one = value(inner); !one.empty())
          parts.push_back(fmt::format("{} = {}", key, one));
      }
      return parts.empty() ? "" : fmt::format("{{ {} }}", fmt::join(parts, ", "));
    }
    if (!schema.contains("items")) return "";
    parts.resize(random_.between(1, std::min(3, schema["maxItems"].get<int>())));
    for (std::string& part : parts) part = value(schema["items"]);
    return parts[0].empty() ? "" : fmt::format("[{}]", fmt::join(parts, ", "));
  }

  void write_table(const Json& schema, const std::string& path, float odds) {
    const Json others = schema.value("additionalProperties", Json());
    const Json properties = schema.value("properties", Json::object());
    for (const auto& [key, listed] : properties.items()) {
      const Json& inner = listed.contains("$ref") ? others : listed;
      const std::string name = path + Json(key).dump();
      if (key == "game" || key == "version" || key == "based_on") continue;
      // The dungeon's own weapons are refused with nearly any other shapes, and such an error has no line.
      if (key == "patterns") continue;
      if (is(inner, "object")) {
        write_table(inner, name + ".", listed.contains("$ref") ? odds / 4 : odds);
      } else if (const std::string one = chance(odds) ? value(inner) : ""; !one.empty()) {
        lines_.push_back(fmt::format("{} = {}", name, one));
      }
    }
    if (!others.is_object() || !others.contains("/properties/based_on"_json_pointer)) return;
    for (int left = random_.between(1, 3); left > 0; --left) {
      const std::string name = fmt::format("{}new{}.", path, ++kinds_);
      lines_.push_back(fmt::format("{}based_on = {}", name, value(others["properties"]["based_on"])));
      write_table(others, name, 0.4F);
    }
  }

  void remove_lines(const Errors& errors) {
    constexpr std::size_t first_line = 3;
    const std::size_t before = lines_.size();
    for (const Error& error : errors) {
      if (error.place.empty() || error.place[0].code != "line") continue;
      lines_.at(std::stoul(error.place[0].arguments[0].second.text) - first_line).clear();
    }
    std::erase(lines_, "");
    // An error in a default has no line.
    if (lines_.size() == before)
      std::erase_if(lines_, [&](const std::string& /*line*/) { return chance(0.1F); });
  }

  Random random_;
  float boldness_;
  int kinds_ = 0;
  std::vector<std::string> lines_;
};

}  // namespace parlor
