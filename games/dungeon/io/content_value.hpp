// `RulesTable` knows only the keys that the defaults have. Content adds mobs and items, so it is read with
// this.

#pragma once

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "dungeon/sim/names.hpp"
#include "engine/error.hpp"

namespace parlor::dungeon {

/// A value, with what the default content has in the same place. A fault is noted, and reads as harmless.
class ContentValue {
 public:
  static constexpr int largest_number = 9999;
  static constexpr std::size_t longest_list = 300;
  static constexpr std::size_t longest_name = 40;

  ContentValue(const toml::node* given, const toml::node* usual, std::string name, std::string path,
               Errors& problems)
      : given_(given), usual_(usual), name_(std::move(name)), path_(std::move(path)), problems_(&problems) {}

  [[nodiscard]] bool exists() const { return node() != nullptr; }
  [[nodiscard]] const std::string& name() const { return name_; }

  void refuse(std::string message) const {
    const auto line = given_ != nullptr ? fmt::format("line {}, ", given_->source().begin.line) : "";
    problems_->push_back({line + path_, std::move(message)});
  }

  ContentValue operator[](std::string_view key) const {
    return {child(given_, key), child(usual_, key), std::string(key),
            path_.empty() ? std::string(key) : fmt::format("{}.{}", path_, key), *problems_};
  }

  [[nodiscard]] std::vector<ContentValue> members() const {
    if (exists() && !node()->is_table()) refuse("must be a table");
    std::vector<ContentValue> found;
    std::set<std::string> met;
    for (const toml::node* source : {usual_, given_}) {
      if (source == nullptr || !source->is_table()) continue;
      for (const auto& [key, value] : *source->as_table()) {
        if (found.size() == longest_list || key.length() > longest_name) {
          refuse(fmt::format("has at most {} names of {} bytes", longest_list, longest_name));
          return found;
        }
        if (met.insert(plain(key.str())).second) found.push_back((*this)[key.str()]);
      }
    }
    return found;
  }

  void allow_only(const std::vector<std::string>& keys) const {
    for (const ContentValue& member : members()) {
      if (std::ranges::count(keys, plain(member.name())) == 0)
        member.refuse(
            fmt::format("is not a setting; the nearest is {:?}", nearest_name(member.name(), keys)));
    }
  }

  /// A list that is given replaces the default one.
  [[nodiscard]] std::vector<ContentValue> list(std::size_t fewest = 0) const {
    const toml::array* array = exists() ? node()->as_array() : nullptr;
    std::vector<ContentValue> found;
    if (array != nullptr && array->size() >= fewest && array->size() <= longest_list) {
      for (const toml::node& one : *array) found.emplace_back(&one, nullptr, name_, path_, *problems_);
    } else if (exists() || fewest > 0) {
      refuse(fmt::format("must be a list of {} to {}", fewest, longest_list));
    }
    return found;
  }

  /// One that may be zero may also be left out.
  [[nodiscard]] int whole(int least = 0, int most = largest_number) const {
    if (!exists() && least == 0) return 0;
    const auto number = exists() ? node()->value<std::int64_t>() : std::nullopt;
    if (number && *number >= least && *number <= most) return static_cast<int>(*number);
    refuse(fmt::format("must be a whole number from {} to {}", least, most));
    return least;
  }
  [[nodiscard]] std::vector<int> wholes(std::size_t fewest = 0) const {
    std::vector<int> numbers;
    for (const ContentValue& one : list(fewest)) numbers.push_back(one.whole(1));
    return numbers;
  }
  [[nodiscard]] bool flag() const {
    if (exists() && !node()->is_boolean()) refuse("must be true or false");
    return exists() && node()->value_or(false);
  }
  [[nodiscard]] std::string text() const { return exists() ? node()->value_or(std::string()) : ""; }

  /// Which of the names it is.
  template <class Id = std::size_t>
  [[nodiscard]] Id one_of(const std::vector<std::string>& names) const {
    const auto found = std::ranges::find(names, plain(text()), plain);
    if (found != names.end()) return static_cast<Id>(found - names.begin());
    refuse(exists() ? fmt::format("{:?} is unknown; the nearest is {:?}", text(), nearest_name(text(), names))
                    : fmt::format("is missing; it could be {:?}", names.front()));
    return Id{};
  }

 private:
  static const toml::node* child(const toml::node* parent, std::string_view key) {
    if (parent == nullptr || !parent->is_table()) return nullptr;
    const std::string wanted = plain(key);
    for (const auto& [name, value] : *parent->as_table()) {
      if (plain(name.str()) == wanted) return &value;
    }
    return nullptr;
  }
  [[nodiscard]] const toml::node* node() const { return given_ != nullptr ? given_ : usual_; }

  const toml::node* given_;
  const toml::node* usual_;
  std::string name_;
  std::string path_;
  Errors* problems_;
};

}  // namespace parlor::dungeon
