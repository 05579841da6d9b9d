// Reading a content file as a whole: its header, and the keys that are left when the game has read it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cstdlib>

#include "engine/content_reading.hpp"
#include "engine/content_schema.hpp"
#include "engine/errors.hpp"
#include "engine/names.hpp"
#include "engine/quote.hpp"

namespace parlor {

namespace {

const toml::node* header_value(const toml::table& file, std::string_view key) {
  for (const auto& [name, value] : file) {
    if (same_name(name.str(), key)) return &value;
  }
  return nullptr;
}

Expected<std::string> named_game(const toml::table& file, std::span<const std::string_view> games) {
  for (const std::string_view key : {"game", "version"}) {
    if (header_value(file, key) != nullptr) continue;
    return std::unexpected(errors::header_missing(games[0]).at({places::line(1), places::key(key)}));
  }
  const toml::node& value = *header_value(file, "game");
  std::string id = boost::to_lower_copy(boost::trim_copy(value.value_or(std::string())));
  if (std::ranges::find(games, id) != games.end()) return id;
  return std::unexpected(errors::wrong_game(fmt::format("{}", fmt::join(games, R"(" or ")")))
                             .at({places::line(value.source().begin.line), places::key("game")}));
}

}  // namespace

Expected<std::string> game_of_content(std::string_view file, std::span<const std::string_view> games) {
  const auto table = parse_toml(file);
  if (!table) return std::unexpected(table.error());
  return named_game(*table, games);
}

bool ContentFormat::read_header(const ContentValue& top) const {
  std::ignore = top["game"].choice({&game, 1});
  const ContentValue written = top["version"];
  if (written.node()->value_or(0) > version) {
    written.refuse(errors::newer_version(version));
    return false;
  }
  std::ignore = written.whole(1, version);
  const ContentValue title = top["title"];
  top.reading_->notes.title = boost::trim_copy(title.text());
  if (title.exists() && !is_short_line(top.reading_->notes.title, max_title_characters))
    title.refuse(errors::bad_words_length(max_title_characters));
  return true;
}

/// These come first, since a misspelt key explains why the right one is missing.
void ContentFormat::refuse_unasked_keys(ContentReading& reading) {
  std::vector<const ContentReading::Asked*> tables;
  tables.reserve(reading.asked.size());
  for (const auto& [node, asked] : reading.asked) tables.push_back(&asked);
  std::ranges::sort(tables, {}, [](const auto* one) { return std::tie(one->table.line_, one->table.path_); });
  const Errors others = std::exchange(reading.errors, {});
  for (const auto* asked : tables) {
    const ContentValue& table = asked->table;
    std::vector<std::string> known = keys_in_text_order(table.default_);
    known.insert(known.end(), asked->keys.begin(), asked->keys.end());
    std::set<std::string> seen;
    for (const std::string& key : keys_in_text_order(table.given_)) {
      if (asked->ignores_others || reading.errors.size() >= max_content_errors) break;
      const bool is_repeated = !seen.insert(normalize_name(key)).second;
      if (is_repeated && reading.keys == ContentKeys::ids) table.child(key).refuse(errors::toml_duplicate());
      if (std::ranges::none_of(known, [&](const std::string& one) { return same_name(one, key); }))
        table.child(key).refuse(errors::not_a_setting(in_quotes(nearest_name(key, known))));
    }
  }
  reading.errors.insert(reading.errors.end(), others.begin(), others.end());
  if (reading.errors.size() > max_content_errors) reading.errors.resize(max_content_errors);
}

Errors ContentFormat::visit(const RulesFile& file, const Visitor& visitor) const {
  const auto given = parse_toml(file.text);
  if (!given) return {given.error()};
  if (const auto named = named_game(*given, {&game, 1}); !named) return {named.error()};
  const toml::table fallback = toml::parse(defaults);
  ContentReading reading{.keys = keys, .origin = file.origin};
  ContentValue top(reading, &*given, &fallback);
  top.schema_ = file.notes != nullptr ? file.notes->schema : nullptr;
  if (!read_header(top)) return std::move(reading.errors);
  visitor(top);
  refuse_unasked_keys(reading);
  if (file.notes != nullptr) *file.notes = std::move(reading.notes);
  return std::move(reading.errors);
}

void ContentFormat::visit_defaults(const Visitor& visitor) const {
  const toml::table fallback = toml::parse(defaults);
  ContentReading reading{.keys = keys};
  visitor(ContentValue(reading, nullptr, &fallback));
  for (const Error& error : reading.errors) fmt::print(stderr, "games/{}/data: {}\n", game, error.text());
  if (!reading.errors.empty()) std::abort();
}

}  // namespace parlor
