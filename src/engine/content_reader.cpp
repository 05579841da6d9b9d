#include "engine/content_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>

#include "engine/content_reading.hpp"
#include "engine/content_schema.hpp"
#include "engine/errors.hpp"
#include "engine/names.hpp"
#include "engine/quote.hpp"

namespace parlor {

namespace {

const toml::node* find_member(const toml::node* parent, std::string_view key) {
  if (parent == nullptr || !parent->is_table()) return nullptr;
  for (const auto& [name, value] : *parent->as_table()) {
    if (same_name(name.str(), key)) return &value;
  }
  return nullptr;
}

bool is_quoted_number(const toml::node& node) {
  const std::string text = node.value_or(std::string());
  return !text.empty() && text.find_first_not_of("0123456789.-") == std::string::npos;
}

Error out_of_range(double min, double max, bool is_whole) {
  if (is_whole) return errors::not_whole_in_range({.min = min, .max = max});
  return errors::not_in_range({.min = static_cast<float>(min), .max = static_cast<float>(max)});
}

}  // namespace

std::vector<std::string> keys_in_text_order(const toml::node* node) {
  if (node == nullptr || !node->is_table()) return {};
  std::vector<std::pair<toml::source_position, std::string>> placed;
  for (const auto& [key, value] : *node->as_table()) placed.emplace_back(value.source().begin, key.str());
  std::ranges::stable_sort(placed, [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<std::string> keys;
  keys.reserve(placed.size());
  for (auto& [position, key] : placed) keys.push_back(std::move(key));
  return keys;
}

ContentValue::ContentValue(ContentReading& reading, const toml::node* given, const toml::node* fallback)
    : reading_(&reading),
      given_(given),
      default_(fallback),
      line_(given != nullptr ? given->source().begin.line : 0) {}

ContentValue ContentValue::child(std::string_view key) const {
  ContentValue value(*reading_, find_member(given_, key), find_member(default_, key));
  for (const toml::node* base : inherited_) {
    if (const toml::node* found = find_member(base, key)) value.inherited_.push_back(found);
  }
  value.name_ = key;
  value.path_ = path_.empty() ? value.name_ : fmt::format("{}.{}", path_, key);
  // An error in a key that the file leaves out points at the key's table.
  if (value.given_ == nullptr && !path_.empty()) value.line_ = line_;
  return value;
}

void ContentValue::note_asked(std::string_view key) const {
  if (given_ == nullptr) return;
  if (!given_->is_table()) return refuse(errors::not_a_table());
  auto& keys = reading_->asked.try_emplace(given_, ContentReading::Asked{*this}).first->second.keys;
  if (!key.empty() && std::ranges::count(keys, key) == 0) keys.emplace_back(key);
}

ContentValue ContentValue::operator[](std::string_view key) const {
  note_asked(key);
  ContentValue value = child(key);
  if (schema_ != nullptr) value.schema_ = &schema_->property(value.name_);
  return value;
}

ContentValue ContentValue::entry(std::string_view key) const {
  note_asked(key);
  ContentValue value = child(key);
  if (schema_ != nullptr) value.schema_ = &schema_->any_property(value.name_);
  return value;
}

void ContentValue::ignore_other_keys() const {
  if (given_ == nullptr || !given_->is_table()) return;
  note_asked({});
  reading_->asked.at(given_).ignores_others = true;
}

ContentValue ContentValue::in_packs(double min, double max) const {
  ContentValue value = *this;
  if (origin() == RulesOrigin::visitor) value.pack_bounds_.emplace(min, max);
  return value;
}

std::optional<double> ContentValue::number(double min, double max, bool is_whole) const {
  const auto [low, high] = pack_bounds_.value_or(std::pair(min, max));
  if (schema_ != nullptr) schema_->allow_range(is_whole ? "integer" : "number", low, high);
  const bool takes_flags = is_whole && reading_->keys == ContentKeys::names;
  if (!exists()) return std::nullopt;
  std::optional<double> found = node()->is_number() ? node()->value<double>() : std::nullopt;
  if (takes_flags && node()->is_boolean()) found = node()->value_or(false) ? 1 : 0;
  // Compared as the float that it will be, so that 0.1 is within a range that begins at 0.1F.
  const auto is_within = [&](double least, double most) {
    if (!found || !(std::abs(*found) < 1e30)) return false;
    if (is_whole) return *found >= least && *found <= most && *found == std::floor(*found);
    const auto single = static_cast<float>(*found);
    return single >= static_cast<float>(least) && single <= static_cast<float>(most);
  };
  if (is_within(min, max) && is_within(low, high)) return found;
  const Error range = out_of_range(low, high, is_whole);
  refuse(is_quoted_number(*node()) ? errors::quoted_number()
         : is_within(min, max)     ? errors::past_pack_limit(range)
                                   : range);
  return std::clamp(default_ != nullptr ? default_->value_or(low) : low, low, high);
}

std::optional<float> ContentValue::real_if_any(float min, float max) const {
  const auto found = number(min, max, /*is_whole=*/false);
  return found ? std::optional(static_cast<float>(*found)) : std::nullopt;
}

std::optional<int> ContentValue::whole_if_any(int min, int max) const {
  const auto found = number(min, max, /*is_whole=*/true);
  return found ? std::optional(static_cast<int>(*found)) : std::nullopt;
}

float ContentValue::real(float min, float max) const {
  if (!exists()) refuse(errors::missing());
  return real_if_any(min, max).value_or(min);
}

int ContentValue::whole(int min, int max) const {
  if (!exists() && min != 0) refuse(errors::missing());
  return whole_if_any(min, max).value_or(min);
}

bool ContentValue::flag() const {
  if (schema_ != nullptr) schema_->allow("boolean");
  if (exists() && !node()->is_boolean()) refuse(errors::not_a_flag());
  return exists() && node()->value_or(false);
}

std::string ContentValue::text(std::string_view fallback) const {
  if (schema_ != nullptr) schema_->allow("string");
  return std::string(exists() ? node()->value_or(fallback) : fallback);
}

std::string ContentValue::word() const {
  if (!exists() || !node()->is_string()) refuse(errors::not_a_word());
  return boost::to_lower_copy(boost::trim_copy(text()));
}

void ContentValue::refuse_missing_name(std::string_view example) const {
  refuse(errors::name_missing(in_quotes(example)));
}

std::size_t ContentValue::index_in(const std::vector<std::string>& names) const {
  if (schema_ != nullptr) schema_->allow_words(names, SchemaNode::Others::allowed);
  const std::string written = text();
  const auto found = std::ranges::find_if(names, [&](const auto& name) { return same_name(name, written); });
  if (found != names.end()) return found - names.begin();
  if (!exists()) {
    refuse_missing_name(names.front());
  } else if (!node()->is_string()) {
    refuse(errors::not_a_word());
  } else {
    refuse(errors::unknown_name(
        {.name = in_quotes(written), .nearest = in_quotes(nearest_name(written, names))}));
  }
  return 0;
}

std::optional<std::size_t> ContentValue::choice_in(std::span<const std::string_view> words) const {
  const std::vector<std::string> names(words.begin(), words.end());
  if (schema_ != nullptr) schema_->allow_words(names, SchemaNode::Others::refused);
  ContentValue unnoted = *this;
  unnoted.schema_ = nullptr;
  return exists() ? std::optional(unnoted.index_in(names)) : std::nullopt;
}

std::vector<ContentValue> ContentValue::members() const {
  std::vector<ContentValue> found;
  for (const std::string& key : keys_in_text_order(default_)) found.push_back((*this)[key]);
  return found;
}

std::vector<std::string> ContentValue::keys() const {
  note_asked({});
  std::vector<const toml::node*> layers{default_};
  layers.insert(layers.end(), inherited_.rbegin(), inherited_.rend());
  layers.push_back(given_);
  std::vector<std::string> found;
  std::set<std::string> seen;
  for (const toml::node* layer : layers) {
    std::vector<std::string> own = keys_in_text_order(layer);
    if (reading_->keys == ContentKeys::names) std::ranges::sort(own);
    for (std::string& key : own) {
      if (found.size() == max_list_size || key.size() > max_name_bytes) {
        refuse(errors::too_many_names({.max = max_list_size, .bytes = max_name_bytes}));
        ignore_other_keys();
        return found;
      }
      if (seen.insert(normalize_name(key)).second) found.push_back(std::move(key));
    }
  }
  return found;
}

std::vector<ContentValue> ContentValue::entries(std::size_t max_size) const {
  std::vector<ContentValue> found;
  for (const std::string& key : keys()) {
    ContentValue value = entry(key);
    const bool can_be_removed = reading_->keys == ContentKeys::ids;
    if (can_be_removed && value.schema_ != nullptr) value.schema_->allow("boolean");
    if (can_be_removed && value.node()->is_boolean() && !value.flag()) continue;
    if (found.size() < max_size) {
      found.push_back(std::move(value));
    } else {
      refuse(errors::too_many_names({.max = max_size, .bytes = max_name_bytes}));
    }
  }
  return found;
}

ContentValue ContentValue::for_kind(std::string_view group, const std::string& id) const {
  ContentValue value = entry(id);
  const auto bases = reading_->bases.find({std::string(group), id});
  if (bases == reading_->bases.end()) return value;
  for (const std::string& base : bases->second) {
    if (!value.exists()) value = child(base);
  }
  return value;
}

std::vector<ContentValue> ContentValue::list(std::size_t min_size, std::size_t max_size) const {
  const std::size_t most = pack_bounds_ ? static_cast<std::size_t>(pack_bounds_->second) : max_size;
  SchemaNode* item = schema_ != nullptr ? &schema_->item(most) : nullptr;
  const toml::array* array = exists() ? node()->as_array() : nullptr;
  std::vector<ContentValue> found;
  if (array == nullptr || array->size() < min_size || array->size() > most) {
    if (exists() || min_size > 0) refuse(errors::bad_list_size({.min = min_size, .max = most}));
    return found;
  }
  for (const toml::node& one : *array) {
    ContentValue element(*reading_, given_ != nullptr ? &one : nullptr, is_in_file() ? nullptr : &one);
    if (given_ == nullptr && is_in_file()) element.inherited_ = {&one};
    if (given_ == nullptr) element.line_ = line_;
    element.path_ = path_;
    element.name_ = name_;
    element.schema_ = item;
    found.push_back(std::move(element));
  }
  return found;
}

std::vector<std::string> ContentValue::words(std::size_t max_size) const {
  std::vector<std::string> found;
  for (const ContentValue& element : list(0, max_size)) found.push_back(element.word());
  return found;
}

std::vector<ContentValue> ContentValue::rows(std::size_t max_size) const {
  std::vector<ContentValue> found;
  for (ContentValue& row : list(0, max_size)) {
    if (!row.is_table()) {
      refuse(errors::not_a_list_of_tables());
      continue;
    }
    row.path_ += fmt::format("[{}]", found.size() + 1);
    found.push_back(std::move(row));
  }
  return found;
}

ErrorPlace ContentValue::place() const {
  // A quoted key can hold anything, control characters included.
  const std::string quoted = in_quotes(path_);
  ErrorPlace where{places::key(quoted.substr(1, quoted.size() - 2))};
  if (line_ != 0) where.insert(where.begin(), places::line(line_));
  return where;
}

void ContentValue::refuse(const Error& error) const {
  Errors& errors = reading_->errors;
  if (errors.size() >= max_content_errors) return;
  // Any error in a value after the first follows from the first, also in each kind that inherits the value.
  if (is_in_file() && !reading_->refused.insert(node()).second) return;
  const auto is_here = [here = place_text(place())](const Error& one) {
    return place_text(one.place) == here;
  };
  if (is_in_file() || std::ranges::none_of(errors, is_here)) errors.push_back(error.at(place()));
}

bool ContentValue::file_has_errors() const { return !reading_->errors.empty(); }
RulesOrigin ContentValue::origin() const { return reading_->origin; }
bool ContentValue::is_table() const { return exists() && node()->is_table(); }

bool ContentValue::is_changed() const {
  return is_in_file() && (default_ == nullptr || node()->value<double>() != default_->value<double>());
}

void ContentValue::refuse_with(const ContentValue& other, const Error& error) const {
  (is_changed() || !other.is_changed() ? *this : other).refuse(error);
}

bool ContentValue::refuse_first_change(const Error& error) const {
  if (is_table())
    return std::ranges::any_of(keys(),
                               [&](const auto& key) { return child(key).refuse_first_change(error); });
  const bool is_blamed = is_changed() && node()->is_number();
  if (is_blamed) refuse(error);
  return is_blamed;
}

}  // namespace parlor
