// What the `ContentValue`s of one file share. Only the reader's own sources include this.

#pragma once

#include <map>
#include <set>

#include "engine/content_reader.hpp"
#include "engine/toml_file.hpp"

namespace parlor {

constexpr std::size_t max_content_errors = 50;

struct ContentReading {
  /// A table of the file, and the keys that the game has asked it for.
  struct Asked {
    ContentValue table;
    std::vector<std::string> keys;
    bool ignores_others = false;
  };

  ContentKeys keys = ContentKeys::ids;
  RulesOrigin origin = RulesOrigin::owner;
  RulesNotes notes;
  Errors errors;
  std::set<const toml::node*> refused;
  std::map<const toml::node*, Asked> asked;
  /// See `ContentValue::bases`. By group and id.
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> bases;
};

/// Empty unless it is a table.
std::vector<std::string> keys_in_text_order(const toml::node* node);

}  // namespace parlor
