#pragma once

#include <toml++/toml.h>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/error.hpp"

namespace parlor {

struct RulesFormat {
  std::string_view game;
  int version = 1;
  std::string_view defaults;  ///< TOML that has every key there is.
};

/// A table of a rules file, laid over the same table of the defaults. A file needs only the keys that it
/// changes, so one written today still opens once later versions have more. A bad value is noted, with its
/// line and key, and reads as a harmless one, so that one pass finds every problem.
class RulesTable {
 public:
  static constexpr std::size_t max_file_bytes = std::size_t{256} * 1024;

  /// Which of the games a file says that it is for.
  static Expected<std::string> game_of(std::string_view toml, std::span<const std::string_view> games);

  /// What `make` makes of the top table, unless anything was refused.
  template <class Make, class Rules = std::invoke_result_t<Make, const RulesTable&>>
  static std::expected<Rules, Errors> parse(const RulesFormat& format, std::string_view toml, Make make) {
    Rules rules;
    Errors problems = read(format, toml, [&](const RulesTable& file) { rules = make(file); });
    if (!problems.empty()) return std::unexpected(std::move(problems));
    return rules;
  }

  [[nodiscard]] std::string name() const { return path_.substr(path_.rfind('.') + 1); }
  [[nodiscard]] bool has(std::string_view key) const { return defaults_->contains(key); }

  [[nodiscard]] float real(std::string_view key, float min, float max) const;
  [[nodiscard]] int whole(std::string_view key, int min, int max) const;
  /// In lower case.
  [[nodiscard]] std::string word(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> words(std::string_view key, std::size_t most) const;
  [[nodiscard]] RulesTable table(std::string_view key) const;
  /// The tables inside this one, in the order in which the defaults have them.
  [[nodiscard]] std::vector<RulesTable> tables() const;
  /// A list of tables. A file's list replaces the default one, and each of its rows needs every key.
  [[nodiscard]] std::vector<RulesTable> rows(std::string_view key, std::size_t most) const;

  void refuse(std::string_view key, std::string message) const;
  /// For two values that do not go together: blames whichever of them the file changed.
  void refuse_together(std::string_view key, const RulesTable& other, std::string_view other_key,
                       std::string message) const;
  /// For numbers that are wrong as a whole: blames the first that the file changed here. False if it changed
  /// none.
  [[nodiscard]] bool refuse_first_change(const std::string& message) const;
  /// Whether nothing in the file has been refused so far.
  [[nodiscard]] bool sound() const { return problems_->empty(); }

 private:
  /// Calls `use` with the file's top table, unless the file is too broken for that.
  static Errors read(const RulesFormat& format, std::string_view toml,
                     const std::function<void(const RulesTable&)>& use);
  [[nodiscard]] bool changes(std::string_view key) const;
  RulesTable(const toml::table& defaults, const toml::table* given, std::string path, Errors& problems);

  [[nodiscard]] const toml::node* given(std::string_view key) const {
    return given_ != nullptr ? given_->get(key) : nullptr;
  }
  [[nodiscard]] const toml::node& value(std::string_view key) const;
  [[nodiscard]] const toml::array* list(std::string_view key, std::size_t most) const;
  [[nodiscard]] std::string path_to(std::string_view key) const;

  const toml::table* defaults_;
  const toml::table* given_;
  std::string path_;
  Errors* problems_;
};

}  // namespace parlor
