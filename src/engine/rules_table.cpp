#include "engine/rules_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "engine/toml_file.hpp"

namespace parlor {

namespace {

std::vector<std::string_view> keys_in_order(const toml::table& table) {
  std::vector<std::string_view> keys;
  for (const auto& entry : table) keys.push_back(entry.first.str());
  std::ranges::stable_sort(
      keys, [&](auto a, auto b) { return table.get(a)->source().begin < table.get(b)->source().begin; });
  return keys;
}

Expected<std::string> named_game(const toml::table& file, std::span<const std::string_view> games) {
  for (const std::string_view key : {"game", "version"}) {
    if (file.contains(key)) continue;
    return make_error(
        fmt::format(R"(is missing; a rules file begins with lines such as game = "{}" and version = 1)",
                    games[0]),
        fmt::format("line 1, {}", key));
  }
  std::string id = boost::to_lower_copy(boost::trim_copy(file["game"].value_or(std::string())));
  if (std::ranges::find(games, id) != games.end()) return id;
  return make_error(fmt::format(R"(must be "{}")", fmt::join(games, R"(" or ")")),
                    fmt::format("line {}, game", file.at("game").source().begin.line));
}

}  // namespace

Expected<std::string> RulesTable::game_of(std::string_view toml, std::span<const std::string_view> games) {
  const auto file = parse_toml(toml);
  if (!file) return std::unexpected(file.error());
  return named_game(*file, games);
}

Errors RulesTable::read(const RulesFormat& format, std::string_view toml,
                        const std::function<void(const RulesTable&)>& use) {
  const auto given = parse_toml(toml);
  if (!given) return {given.error()};
  if (const auto game = named_game(*given, {&format.game, 1}); !game) return {game.error()};
  const toml::table defaults = toml::parse(format.defaults);
  Errors problems;
  const RulesTable file(defaults, &*given, "", problems);

  if (file.whole("version", 1, 1'000'000) > format.version) {
    problems.clear();
    file.refuse("version", fmt::format("this file is for a newer Parlor; this one reads up to version {}",
                                       format.version));
  } else {
    use(file);
  }
  return problems;
}

RulesTable::RulesTable(const toml::table& defaults, const toml::table* given, std::string path,
                       Errors& problems)
    : defaults_(&defaults), given_(given), path_(std::move(path)), problems_(&problems) {
  if (given == nullptr) return;
  for (const std::string_view key : keys_in_order(*given)) {
    if (has(key)) continue;
    const std::string lower = boost::to_lower_copy(std::string(key));
    refuse(key, has(lower) ? fmt::format("keys are in lower case: write {}", lower)
                           : fmt::format("no such key; here there are {}",
                                         fmt::join(keys_in_order(defaults), ", ")));
  }
}

const toml::node& RulesTable::value(std::string_view key) const {
  const toml::node* own = given(key);
  return own != nullptr ? *own : defaults_->at(key);
}

std::string RulesTable::path_to(std::string_view key) const {
  // A quoted key can hold anything, control characters included.
  const std::string escaped = fmt::format("{:?}", key);
  return fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", escaped.substr(1, escaped.size() - 2));
}

float RulesTable::real(std::string_view key, float min, float max) const {
  const auto number = value(key).is_number() ? value(key).value<float>() : std::nullopt;
  if (number && *number >= min && *number <= max) return *number;
  refuse(key, fmt::format("must be a number from {} to {}", min, max));
  return defaults_->at(key).value_or(min);
}

int RulesTable::whole(std::string_view key, int min, int max) const {
  const auto number = value(key).is_number() ? value(key).value<double>() : std::nullopt;
  if (number && *number >= min && *number <= max && *number == static_cast<int>(*number))
    return static_cast<int>(*number);
  refuse(key, fmt::format("must be a whole number from {} to {}", min, max));
  return defaults_->at(key).value_or(min);
}

std::string RulesTable::word(std::string_view key) const {
  if (!value(key).is_string()) refuse(key, "must be a word in quotes");
  return boost::to_lower_copy(boost::trim_copy(value(key).value_or(std::string())));
}

const toml::array* RulesTable::list(std::string_view key, std::size_t most) const {
  const toml::array* array = value(key).as_array();
  if (array != nullptr && array->size() <= most) return array;
  refuse(key, fmt::format("must be a list in square brackets, of at most {}", most));
  return defaults_->at(key).as_array();
}

std::vector<std::string> RulesTable::words(std::string_view key, std::size_t most) const {
  std::vector<std::string> found;
  for (const toml::node& element : *list(key, most)) {
    if (!element.is_string()) refuse(key, "must be a list of words in quotes");
    found.push_back(boost::to_lower_copy(boost::trim_copy(element.value_or(std::string()))));
  }
  return found;
}

RulesTable RulesTable::table(std::string_view key) const {
  const toml::node* own = given(key);
  if (own != nullptr && !own->is_table()) refuse(key, "must be a table");
  return {*defaults_->at(key).as_table(), own != nullptr ? own->as_table() : nullptr, path_to(key),
          *problems_};
}

std::vector<RulesTable> RulesTable::tables() const {
  std::vector<RulesTable> found;
  for (const std::string_view key : keys_in_order(*defaults_)) found.push_back(table(key));
  return found;
}

std::vector<RulesTable> RulesTable::rows(std::string_view key, std::size_t most) const {
  const toml::table& pattern = *defaults_->at(key).as_array()->front().as_table();
  std::vector<RulesTable> found;
  for (const toml::node& element : *list(key, most)) {
    if (!element.is_table()) {
      refuse(key, "must be a list of tables");
      continue;
    }
    found.push_back(
        {pattern, element.as_table(), fmt::format("{}[{}]", path_to(key), found.size() + 1), *problems_});
    for (const std::string_view needed : keys_in_order(pattern)) {
      if (!element.as_table()->contains(needed)) found.back().refuse(needed, "is missing");
    }
  }
  return found;
}

void RulesTable::refuse(std::string_view key, std::string message) const {
  const toml::node* culprit = given(key) != nullptr ? given(key) : given_;
  std::string place = path_to(key);
  if (culprit != nullptr) place = fmt::format("line {}, {}", culprit->source().begin.line, place);
  // The first complaint about a value is the cause; any later one follows from it.
  if (std::ranges::any_of(*problems_, [&](const Error& one) { return place_text(one.place) == place; }))
    return;
  constexpr std::size_t most_problems = 50;
  if (problems_->size() < most_problems) problems_->push_back({std::move(place), std::move(message)});
}

bool RulesTable::changes(std::string_view key) const {
  return value(key).value<double>() != defaults_->at(key).value<double>();
}

bool RulesTable::refuse_first_change(const std::string& message) const {
  return std::ranges::any_of(keys_in_order(*defaults_), [&](std::string_view key) {
    if (defaults_->at(key).is_table()) return table(key).refuse_first_change(message);
    if (changes(key)) refuse(key, message);
    return changes(key);
  });
}

void RulesTable::refuse_together(std::string_view key, const RulesTable& other, std::string_view other_key,
                                 std::string message) const {
  if (changes(key) || !other.changes(other_key)) {
    refuse(key, std::move(message));
  } else {
    other.refuse(other_key, std::move(message));
  }
}

}  // namespace parlor
