#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>
#include "engine/error.hpp"

namespace parlor {

/// One setting of a room: a word from `choices` or, if there are none, a whole number from `min` to `max`.
struct OptionSpec {
  std::string key;
  std::string fallback;  ///< An option whose fallback is empty may be left empty.
  std::vector<std::string> choices;
  std::int64_t min = 0;
  std::int64_t max = 0;
};

using OptionValues = std::map<std::string, std::string, std::less<>>;

/// A valid value for each of a game's options.
class Options {
 public:
  /// Letter case and surrounding spaces are ignored. What is not given takes its fallback.
  static Expected<Options> parse(std::span<const OptionSpec> specs, const OptionValues& given);

  [[nodiscard]] const OptionValues& values() const { return values_; }
  [[nodiscard]] const std::string& word(const std::string& key) const { return values_.at(key); }
  /// Nothing if the option was left empty.
  [[nodiscard]] std::optional<std::int64_t> number(const std::string& key) const;
  /// Whether every option but these has its fallback.
  [[nodiscard]] bool are_usual(std::span<const OptionSpec> specs,
                               std::initializer_list<std::string_view> but) const;

 private:
  OptionValues values_;
};

/// As in `GET /api/games`.
nlohmann::json options_to_json(std::span<const OptionSpec> specs);

}  // namespace parlor
