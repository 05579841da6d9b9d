#include "engine/content_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cstdlib>
#include <set>

#include "engine/errors.hpp"
#include "engine/names.hpp"
#include "engine/quote.hpp"
#include "engine/toml_file.hpp"

namespace parlor {

namespace {

constexpr std::size_t max_content_errors = 50;

std::vector<std::string_view> keys_in_text_order(const toml::node& node) {
  const toml::table& table = *node.as_table();
  std::vector<std::string_view> keys;
  for (const auto& entry : table) keys.push_back(entry.first.str());
  std::ranges::stable_sort(
      keys, [&](auto a, auto b) { return table.get(a)->source().begin < table.get(b)->source().begin; });
  return keys;
}

const toml::node* find_member(const toml::node* parent, std::string_view key, ContentKeys keys) {
  if (parent == nullptr || !parent->is_table()) return nullptr;
  if (keys == ContentKeys::fixed) return parent->as_table()->get(key);
  const std::string wanted = normalize_name(key);
  for (const auto& [name, value] : *parent->as_table()) {
    if (normalize_name(name.str()) == wanted) return &value;
  }
  return nullptr;
}

bool is_quoted_number(const toml::node* node) {
  const std::string text = node != nullptr ? node->value_or(std::string()) : "";
  return !text.empty() && text.find_first_not_of("0123456789.-") == std::string::npos;
}

std::string word_in(const toml::node& node) {
  return boost::to_lower_copy(boost::trim_copy(node.value_or(std::string())));
}

Expected<std::string> named_game(const toml::table& file, std::span<const std::string_view> games) {
  for (const std::string_view key : {"game", "version"}) {
    if (file.contains(key)) continue;
    return std::unexpected(errors::header_missing(games[0]).at({places::line(1), places::key(key)}));
  }
  std::string id = word_in(file.at("game"));
  if (std::ranges::find(games, id) != games.end()) return id;
  return std::unexpected(errors::wrong_game(fmt::format("{}", fmt::join(games, R"(" or ")")))
                             .at({places::line(file.at("game").source().begin.line), places::key("game")}));
}

}  // namespace

Expected<std::string> game_of_content(std::string_view file, std::span<const std::string_view> games) {
  const auto table = parse_toml(file);
  if (!table) return std::unexpected(table.error());
  return named_game(*table, games);
}

Errors ContentFormat::visit(std::string_view file, const Visitor& visitor) const {
  const auto given = parse_toml(file);
  if (!given) return {given.error()};
  if (const auto named = named_game(*given, {&game, 1}); !named) return {named.error()};
  const toml::table fallback = toml::parse(defaults);
  Errors errors;
  const ContentValue top = ContentValue(errors, keys).at(&*given, &fallback);
  if (keys == ContentKeys::open) {
    if ((*given)["version"].value_or(0) != version) top["version"].refuse(errors::unknown_version(version));
  } else {
    top.refuse_unknown_keys();
    if (top["version"].whole(1, 1'000'000) > version) {
      errors.clear();
      top["version"].refuse(errors::newer_version(version));
      return errors;
    }
  }
  visitor(top);
  return errors;
}

void ContentFormat::visit_defaults(const Visitor& visitor) const {
  const toml::table fallback = toml::parse(defaults);
  Errors errors;
  visitor(ContentValue(errors, keys).at(nullptr, &fallback));
  for (const Error& error : errors) fmt::print(stderr, "games/{}/data: {}\n", game, error.text());
  if (!errors.empty()) std::abort();
}

ContentValue ContentValue::at(const toml::node* given, const toml::node* fallback) const {
  ContentValue value = *this;
  value.given_ = given;
  value.default_ = fallback;
  value.line_ = given != nullptr ? given->source().begin.line : 0;
  return value;
}

ContentValue ContentValue::child(std::string_view key) const {
  ContentValue value = at(find_member(given_, key, keys_), find_member(default_, key, keys_));
  if (!path_.empty()) value.path_ += '.';
  value.name_start_ = value.path_.size();
  value.path_ += key;
  // An error in a key that the file leaves out points at the key's table.
  if (!is_open() && value.given_ == nullptr && given_ != nullptr) value.line_ = line_;
  return value;
}

ContentValue ContentValue::operator[](std::string_view key) const {
  ContentValue value = child(key);
  if (is_open() || value.given_ == nullptr) return value;
  if (value.default_ == nullptr) {
    value.given_ = nullptr;  // Already refused, as an unknown key of this table.
  } else if (value.default_->is_table() && !value.given_->is_table()) {
    value.refuse(errors::not_a_table());
    value.given_ = nullptr;
  } else if (value.default_->is_table()) {
    value.refuse_unknown_keys();
  }
  return value;
}

void ContentValue::refuse_unknown_keys() const {
  const toml::table& known = *default_->as_table();
  for (const std::string_view key : keys_in_text_order(*given_)) {
    if (known.contains(key)) continue;
    const std::string lower = boost::to_lower_copy(std::string(key));
    child(key).refuse(known.contains(lower) ? errors::upper_case_key(lower)
                                            : errors::unknown_key(fmt::format(
                                                  "{}", fmt::join(keys_in_text_order(known), ", "))));
  }
}

float ContentValue::real(float min, float max) const {
  const auto number = exists() && node()->is_number() ? node()->value<float>() : std::nullopt;
  if (number && *number >= min && *number <= max) return *number;
  refuse(is_quoted_number(node()) ? errors::quoted_number() : errors::not_in_range({.min = min, .max = max}));
  return default_ != nullptr ? default_->value_or(min) : min;
}

int ContentValue::whole(int min, int max) const {
  if (!exists() && min == 0) return 0;
  auto number = exists() && node()->is_number() ? node()->value<double>() : std::nullopt;
  if (is_open() && exists() && node()->is_boolean()) number = flag() ? 1 : 0;
  if (number && *number >= min && *number <= max && *number == static_cast<int>(*number))
    return static_cast<int>(*number);
  refuse(is_quoted_number(node()) ? errors::quoted_number()
                                  : errors::not_whole_in_range({.min = min, .max = max}));
  return default_ != nullptr ? default_->value_or(min) : min;
}

bool ContentValue::flag() const {
  if (exists() && !node()->is_boolean()) refuse(errors::not_a_flag());
  return exists() && node()->value_or(false);
}

std::string ContentValue::text(std::string_view fallback) const {
  return std::string(exists() ? node()->value_or(fallback) : fallback);
}

std::string ContentValue::word() const {
  if (exists() && node()->is_string()) return word_in(*node());
  refuse(errors::not_a_word());
  return {};
}

std::size_t ContentValue::index_in(const std::vector<std::string>& names) const {
  const auto found = std::ranges::find(names, normalize_name(text()), normalize_name);
  if (found != names.end()) return found - names.begin();
  refuse(exists() ? errors::unknown_name(
                        {.name = in_quotes(text()), .nearest = in_quotes(nearest_name(text(), names))})
                  : errors::name_missing(in_quotes(names.front())));
  return 0;
}

std::vector<ContentValue> ContentValue::members() const {
  std::vector<ContentValue> found;
  if (!is_open()) {
    for (const std::string_view key : keys_in_text_order(*default_)) found.push_back((*this)[key]);
    return found;
  }
  if (exists() && !node()->is_table()) refuse(errors::not_a_table());
  std::set<std::string> seen;
  for (const toml::node* source : {default_, given_}) {
    if (source == nullptr || !source->is_table()) continue;
    for (const auto& [key, value] : *source->as_table()) {
      if (found.size() == max_list_size || key.length() > max_name_bytes) {
        refuse(errors::too_many_names({.max = max_list_size, .bytes = max_name_bytes}));
        return found;
      }
      if (seen.insert(normalize_name(key.str())).second) found.push_back(child(key.str()));
    }
  }
  return found;
}

void ContentValue::allow_only(const std::vector<std::string>& keys) const {
  for (const ContentValue& member : members()) {
    if (std::ranges::count(keys, normalize_name(member.name())) == 0)
      member.refuse(errors::not_a_setting(in_quotes(nearest_name(member.name(), keys))));
  }
}

std::vector<ContentValue> ContentValue::list(std::size_t min_size) const {
  const toml::array* array = exists() ? node()->as_array() : nullptr;
  std::vector<ContentValue> found;
  if (array != nullptr && array->size() >= min_size && array->size() <= max_list_size) {
    for (const toml::node& one : *array)
      found.push_back(given_ != nullptr ? at(&one, nullptr) : at(nullptr, &one));
  } else if (exists() || min_size > 0) {
    refuse(errors::bad_list_size({.min = min_size, .max = max_list_size}));
  }
  return found;
}

const toml::node& ContentValue::list_or_default(std::size_t max_size) const {
  if (node()->is_array() && node()->as_array()->size() <= max_size) return *node();
  refuse(errors::not_a_list(max_size));
  return *default_;
}

std::vector<std::string> ContentValue::words(std::size_t max_size) const {
  std::vector<std::string> found;
  for (const toml::node& element : *list_or_default(max_size).as_array()) {
    if (!element.is_string()) refuse(errors::not_a_list_of_words());
    found.push_back(word_in(element));
  }
  return found;
}

std::vector<ContentValue> ContentValue::rows(std::size_t max_size) const {
  const toml::node& pattern = default_->as_array()->front();
  std::vector<ContentValue> found;
  for (const toml::node& element : *list_or_default(max_size).as_array()) {
    if (!element.is_table()) {
      refuse(errors::not_a_list_of_tables());
      continue;
    }
    ContentValue& row = found.emplace_back(at(&element, &pattern));
    row.path_ += fmt::format("[{}]", found.size());
    row.refuse_unknown_keys();
    for (const std::string_view key : keys_in_text_order(pattern)) {
      if (!element.as_table()->contains(key)) row.child(key).refuse(errors::missing());
    }
  }
  return found;
}

void ContentValue::refuse(const Error& error) const {
  // A quoted key can hold anything, control characters included.
  const std::string quoted = in_quotes(path_);
  ErrorPlace place{places::key(quoted.substr(1, quoted.size() - 2))};
  if (line_ != 0) place.insert(place.begin(), places::line(line_));
  // With fixed keys a place is one value, and any error in it after the first follows from the first.
  const auto is_here = [here = place_text(place)](const Error& one) { return place_text(one.place) == here; };
  if (!is_open() && (errors_->size() == max_content_errors || std::ranges::any_of(*errors_, is_here))) return;
  errors_->push_back(error.at(std::move(place)));
}

bool ContentValue::is_changed() const { return node()->value<double>() != default_->value<double>(); }

void ContentValue::refuse_with(const ContentValue& other, const Error& error) const {
  (is_changed() || !other.is_changed() ? *this : other).refuse(error);
}

bool ContentValue::refuse_first_change(const Error& error) const {
  if (default_->is_table())
    return std::ranges::any_of(members(), [&](const auto& one) { return one.refuse_first_change(error); });
  if (is_changed()) refuse(error);
  return is_changed();
}

}  // namespace parlor
