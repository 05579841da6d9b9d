// The JSON Schema of a game's rules file. Nobody writes it: the game's reader is run over its defaults, and
// each call on a `ContentValue` notes what it would have accepted there.

#pragma once

#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace parlor {

/// What may stand at one place in a file. Where several values share a place, it allows what any of them may.
class SchemaNode {
 public:
  SchemaNode& property(const std::string& key);
  /// For the keys that a file chooses. `known` is offered as a completion.
  SchemaNode& any_property(const std::string& known = {});
  SchemaNode& item(std::size_t max_items);

  void allow(const char* type) { types_.insert(type); }
  void allow_range(const char* type, double min, double max);
  enum class Others : bool { refused, allowed };
  void allow_words(const std::vector<std::string>& words, Others others);

  /// `pointer` is where the result will be in the whole schema.
  [[nodiscard]] nlohmann::json to_json(const std::string& pointer = "#") const;

 private:
  std::set<std::string> types_;
  std::optional<std::pair<double, double>> range_;
  std::set<std::string> words_;
  Others other_words_ = Others::refused;
  std::map<std::string, std::unique_ptr<SchemaNode>> properties_;
  std::unique_ptr<SchemaNode> any_property_;
  std::set<std::string> known_keys_;
  std::unique_ptr<SchemaNode> item_;
  std::size_t max_items_ = 0;
};

}  // namespace parlor
