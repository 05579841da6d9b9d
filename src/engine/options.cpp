#include "engine/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>

#include <nlohmann/json.hpp>
#include "engine/errors.hpp"
#include "engine/whole_number.hpp"

namespace parlor {

namespace {

std::string tidy(const std::string& typed) { return boost::to_lower_copy(boost::trim_copy(typed)); }

Expected<std::string> check(const OptionSpec& spec, const std::string& value) {
  if (value.empty() && spec.fallback.empty()) return value;
  if (!spec.choices.empty()) {
    if (std::ranges::find(spec.choices, value) != spec.choices.end()) return value;
    return std::unexpected(
        errors::not_one_of(fmt::to_string(fmt::join(spec.choices, ", "))).at({places::key(spec.key)}));
  }
  const auto number = whole_number<std::int64_t>(value);
  if (number && *number >= spec.min && *number <= spec.max) return std::to_string(*number);
  return std::unexpected(
      errors::not_whole_in_range({.min = spec.min, .max = spec.max}).at({places::key(spec.key)}));
}

}  // namespace

Expected<Options> Options::parse(std::span<const OptionSpec> specs, const OptionValues& given) {
  Options options;
  std::vector<std::string_view> keys;
  for (const OptionSpec& spec : specs) {
    options.values_[spec.key] = spec.fallback;
    keys.push_back(spec.key);
  }
  for (const auto& [key, value] : given) {
    const auto spec = std::ranges::find(specs, tidy(key), &OptionSpec::key);
    if (spec == specs.end())
      return std::unexpected(
          errors::unknown_option(fmt::to_string(fmt::join(keys, ", "))).at({places::key(key)}));
    auto checked = check(*spec, tidy(value));
    if (!checked) return std::unexpected(checked.error());
    options.values_[spec->key] = std::move(*checked);
  }
  return options;
}

std::optional<std::int64_t> Options::number(const std::string& key) const {
  return whole_number<std::int64_t>(word(key));
}

bool Options::are_usual(std::span<const OptionSpec> specs,
                        std::initializer_list<std::string_view> but) const {
  return std::ranges::all_of(specs, [&](const OptionSpec& spec) {
    return word(spec.key) == spec.fallback || std::ranges::count(but, spec.key) > 0;
  });
}

nlohmann::json options_to_json(std::span<const OptionSpec> specs) {
  auto all = nlohmann::json::array();
  for (const auto& [key, fallback, choices, min, max] : specs) {
    all.push_back({{"key", key}, {"default", fallback}});
    all.back().update(choices.empty() ? nlohmann::json{{"min", min}, {"max", max}}
                                      : nlohmann::json{{"choices", choices}});
  }
  return all;
}

}  // namespace parlor
