// The reader of every game's content: rules, kinds of things, blocks.
//
// A game embeds its defaults as TOML, and a user's file is laid over them. The two are never merged into one
// document. A `ContentValue` is a cursor into both, which reads the file's value where there is one and the
// default elsewhere. So a file needs only the keys that it changes, and still opens when a later version has
// more. A bad value is recorded with its line and key and reads as a harmless one, so that one pass finds
// every error.

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/error.hpp"

// toml++ takes seconds to parse, and games need none of it.
namespace toml::inline v3 {
class node;  // NOLINT(readability-identifier-naming): the library's name.
}

namespace parlor {

enum class ContentKeys : bool {
  /// A file may use only the keys that the defaults have. Members come in the order of the defaults' text.
  fixed,
  /// A file may add keys, and keys match whatever their case and spaces. The defaults' members come first,
  /// then the added ones, each sorted by name. The game lists a table's valid keys with `allow_only`.
  open,
};

/// Valid only while its file is being parsed.
class ContentValue {
 public:
  static constexpr std::size_t max_list_size = 300;
  static constexpr std::size_t max_name_bytes = 40;

  ContentValue operator[](std::string_view key) const;
  [[nodiscard]] bool exists() const { return node() != nullptr; }
  /// Its key.
  [[nodiscard]] std::string name() const { return path_.substr(name_start_); }

  [[nodiscard]] float real(float min, float max) const;
  /// If `min` is zero, a missing value reads as zero. With open keys, true and false are 1 and 0.
  [[nodiscard]] int whole(int min, int max) const;
  /// False if missing.
  [[nodiscard]] bool flag() const;
  /// As it is written, or `fallback` if it is not a string.
  [[nodiscard]] std::string text(std::string_view fallback = {}) const;
  /// Trimmed, and in lower case.
  [[nodiscard]] std::string word() const;
  /// The index of the name that it matches, whatever their case and spaces.
  template <class Id = std::size_t>
  [[nodiscard]] Id one_of(const std::vector<std::string>& names) const {
    return static_cast<Id>(index_in(names));
  }

  [[nodiscard]] std::vector<ContentValue> members() const;
  void allow_only(const std::vector<std::string>& keys) const;

  // A file's list replaces the whole default list.

  /// If `min_size` is zero, a missing list reads as empty.
  [[nodiscard]] std::vector<ContentValue> list(std::size_t min_size = 0) const;
  /// The list must be in the defaults.
  [[nodiscard]] std::vector<std::string> words(std::size_t max_size) const;
  /// A list of tables, each of which needs every key of the first default one.
  [[nodiscard]] std::vector<ContentValue> rows(std::size_t max_size) const;

  void refuse(const Error& error) const;
  /// For two numbers that conflict: blames whichever of them the file changed.
  void refuse_with(const ContentValue& other, const Error& error) const;
  /// For a table that is wrong as a whole: blames the first number in it that the file changed, if any.
  [[nodiscard]] bool refuse_first_change(const Error& error) const;
  /// Whether anything in the file has been refused so far.
  [[nodiscard]] bool file_has_errors() const { return !errors_->empty(); }

 private:
  friend struct ContentFormat;
  ContentValue(Errors& errors, ContentKeys keys) : errors_(&errors), keys_(keys) {}

  [[nodiscard]] const toml::node* node() const { return given_ != nullptr ? given_ : default_; }
  [[nodiscard]] bool is_open() const { return keys_ == ContentKeys::open; }
  [[nodiscard]] bool is_changed() const;
  /// The same path, with other nodes.
  [[nodiscard]] ContentValue at(const toml::node* given, const toml::node* fallback) const;
  /// `operator[]` without its checks.
  [[nodiscard]] ContentValue child(std::string_view key) const;
  void refuse_unknown_keys() const;
  [[nodiscard]] std::size_t index_in(const std::vector<std::string>& names) const;
  [[nodiscard]] const toml::node& list_or_default(std::size_t max_size) const;

  Errors* errors_;
  ContentKeys keys_;
  const toml::node* given_ = nullptr;
  const toml::node* default_ = nullptr;
  std::string path_;  ///< Such as "zone.phases[2].radius".
  std::size_t name_start_ = 0;
  std::size_t line_ = 0;  ///< In the file. Zero if there is none to show.
};

/// One game's kind of content file. Each `read` turns the top table into the game's own types.
struct ContentFormat {
  std::string_view game;
  int version = 1;
  std::string_view defaults;
  ContentKeys keys = ContentKeys::fixed;

  /// The defaults with an untrusted file laid over them, or every error in the file.
  template <class Read, class Content = std::invoke_result_t<Read, const ContentValue&>>
  [[nodiscard]] std::expected<Content, Errors> parse(std::string_view file, Read read) const {
    Content content;
    Errors errors = visit(file, [&](const ContentValue& top) { content = read(top); });
    if (!errors.empty()) return std::unexpected(std::move(errors));
    return content;
  }

  /// The defaults are part of the program, so an error in them is printed and aborts it.
  template <class Read, class Content = std::invoke_result_t<Read, const ContentValue&>>
  [[nodiscard]] Content parse_defaults(Read read) const {
    Content content;
    visit_defaults([&](const ContentValue& top) { content = read(top); });
    return content;
  }

 private:
  using Visitor = std::function<void(const ContentValue&)>;
  [[nodiscard]] Errors visit(std::string_view file, const Visitor& visitor) const;
  void visit_defaults(const Visitor& visitor) const;
};

/// Which of the games a content file says that it is for.
Expected<std::string> game_of_content(std::string_view file, std::span<const std::string_view> games);

}  // namespace parlor
