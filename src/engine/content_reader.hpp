// The reader of every game's content: rules, kinds of things, blocks.
//
// A game embeds its defaults as TOML, and a user's file is laid over them. The two are never merged into one
// document. A `ContentValue` is a cursor into both, which reads the file's value where there is one and the
// default elsewhere. So a file needs only the keys that it changes, and still opens when a later version has
// more. A kind that the file adds is laid over its base in the same way.
//
// A bad value is recorded with its line and key and reads as a harmless one, so that one pass finds every
// error. A key of the file that the game never asks for is an error too. Keys and names match whatever their
// letter case and spaces.

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/error.hpp"
#include "engine/rules_file.hpp"

// toml++ takes seconds to parse, and games need none of it.
namespace toml::inline v3 {
class node;  // NOLINT(readability-identifier-naming): the library's name.
}

namespace parlor {

struct ContentReading;

enum class ContentKeys : bool {
  /// Keys are ids, and a new kind needs a base. Members come in the order of the defaults' text, and then of
  /// the file's.
  ids,
  /// Keys are names to show, and a new kind may be written out in full. The defaults' members come first,
  /// then the added ones, each sorted by name.
  names,
};

/// A table whose members are kinds, to which a file may add.
struct KindTable {
  std::string_view group;  ///< What the page knows these kinds by. Tables may share one.
  std::size_t max_added = 0;
  bool has_art = true;  ///< Whether a kind takes `image` and `tint`.
  bool has_about = false;
  bool has_tone = false;
  /// Whether a built-in kind may be given a base, which replaces it. So a pack that adds a kind still loads
  /// once the game has one of that id.
  bool replaceable = false;
  std::vector<std::string> other_bases;  ///< Built-in kinds that are not in the defaults.
};

/// Valid only while its file is being parsed.
class ContentValue {
 public:
  static constexpr std::size_t max_list_size = 300;
  static constexpr std::size_t max_name_bytes = 40;

  ContentValue operator[](std::string_view key) const;
  [[nodiscard]] bool exists() const { return node() != nullptr; }
  [[nodiscard]] bool is_in_file() const { return node() != default_; }
  [[nodiscard]] bool is_in_defaults() const { return default_ != nullptr; }
  /// Its key.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// The same value, which a visitor's file must also keep within these bounds, or a list within this size.
  [[nodiscard]] ContentValue in_packs(double min, double max) const;

  [[nodiscard]] float real(float min, float max) const;
  /// If `min` is zero, a missing value reads as zero. With names as keys, true and false are 1 and 0.
  [[nodiscard]] int whole(int min, int max) const;
  [[nodiscard]] std::optional<float> real_if_any(float min, float max) const;
  [[nodiscard]] std::optional<int> whole_if_any(int min, int max) const;
  /// False if missing.
  [[nodiscard]] bool flag() const;
  /// As it is written, or `fallback` if it is not a string.
  [[nodiscard]] std::string text(std::string_view fallback = {}) const;
  /// Trimmed, and in lower case.
  [[nodiscard]] std::string word() const;
  /// The index of the kind that it names.
  template <class Id = std::size_t>
  [[nodiscard]] Id one_of(const std::vector<std::string>& kinds) const {
    return static_cast<Id>(index_in(kinds));
  }
  /// The index of the word that it is, of a set to which no file can add. Nothing if it is missing.
  template <class Enum = std::size_t>
  [[nodiscard]] std::optional<Enum> choice_if_any(std::span<const std::string_view> words) const {
    const auto found = choice_in(words);
    return found ? std::optional(static_cast<Enum>(*found)) : std::nullopt;
  }
  template <class Enum = std::size_t>
  [[nodiscard]] Enum choice(std::span<const std::string_view> words) const {
    if (!exists()) refuse_missing_name(words.front());
    return choice_if_any<Enum>(words).value_or(Enum{});
  }

  /// Those of the defaults.
  [[nodiscard]] std::vector<ContentValue> members() const;
  /// Those of the defaults and of the file, but for any that the file sets to false.
  [[nodiscard]] std::vector<ContentValue> entries(std::size_t max_size = max_list_size) const;
  /// The built-in kinds and those that the file adds. It notes how each looks.
  [[nodiscard]] std::vector<ContentValue> kinds(const KindTable& table) const;
  /// For a table that has no built-in kinds: one with no keys. Reading it tells the schema what a kind takes.
  [[nodiscard]] ContentValue any_kind() const;
  /// Of a kind: the ids of its base, of that one's base, and so on. Empty unless it is `based_on` another.
  [[nodiscard]] const std::vector<std::string>& bases() const { return bases_; }
  /// Of a kind that the file adds: its name in English.
  [[nodiscard]] const std::string& title() const { return title_; }
  /// In a table with a key for each kind: the value for this one, or else for the nearest of its bases.
  [[nodiscard]] ContentValue for_kind(std::string_view group, const std::string& id) const;
  /// Its keys that are never asked for are not errors.
  void ignore_other_keys() const;

  // A file's list replaces the whole default list.

  /// If `min_size` is zero, a missing list reads as empty.
  [[nodiscard]] std::vector<ContentValue> list(std::size_t min_size = 0,
                                               std::size_t max_size = max_list_size) const;
  [[nodiscard]] std::vector<std::string> words(std::size_t max_size) const;
  /// A list of tables, whose places are numbered.
  [[nodiscard]] std::vector<ContentValue> rows(std::size_t max_size) const;

  void refuse(const Error& error) const;
  /// For two numbers that conflict: blames whichever of them the file changed.
  void refuse_with(const ContentValue& other, const Error& error) const;
  /// For a table that is wrong as a whole: blames the first number in it that the file changed, if any.
  [[nodiscard]] bool refuse_first_change(const Error& error) const;
  /// Whether anything in the file has been refused so far.
  [[nodiscard]] bool file_has_errors() const;
  [[nodiscard]] RulesOrigin origin() const;

 private:
  friend struct ContentFormat;
  friend class KindReader;
  ContentValue(ContentReading& reading, const toml::node* given, const toml::node* fallback);

  [[nodiscard]] const toml::node* node() const {
    return given_ != nullptr ? given_ : !inherited_.empty() ? inherited_.front() : default_;
  }
  [[nodiscard]] bool is_changed() const;
  [[nodiscard]] bool is_table() const;
  /// `operator[]`, which leaves the schema and the keys that were asked for alone.
  [[nodiscard]] ContentValue child(std::string_view key) const;
  /// For a key that the file chooses.
  [[nodiscard]] ContentValue entry(std::string_view key) const;
  void note_asked(std::string_view key) const;
  /// Of every layer, the defaults' first. It refuses too many, and too long a name.
  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] std::optional<double> number(double min, double max, bool is_whole) const;
  [[nodiscard]] std::size_t index_in(const std::vector<std::string>& names) const;
  [[nodiscard]] std::optional<std::size_t> choice_in(std::span<const std::string_view> words) const;
  void refuse_missing_name(std::string_view example) const;
  [[nodiscard]] ErrorPlace place() const;

  ContentReading* reading_;
  const toml::node* given_;
  std::vector<const toml::node*> inherited_;  ///< What the file says here of a kind's bases, nearest first.
  const toml::node* default_;
  std::string path_;  ///< Such as "zone.phases[2].radius".
  std::string name_;
  std::size_t line_ = 0;  ///< In the file. Zero if there is none to show.
  std::vector<std::string> bases_;
  std::string title_;
  std::optional<std::pair<double, double>> pack_bounds_;
  SchemaNode* schema_ = nullptr;
};

/// One game's kind of content file. Each `read` turns the top table into the game's own types.
struct ContentFormat {
  std::string_view game;
  int version = 1;
  std::string_view defaults;
  ContentKeys keys = ContentKeys::ids;

  /// The defaults with an untrusted file laid over them, or every error in the file.
  template <class Read, class Content = std::invoke_result_t<Read, const ContentValue&>>
  [[nodiscard]] std::expected<Content, Errors> parse(const RulesFile& file, Read read) const {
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
  [[nodiscard]] Errors visit(const RulesFile& file, const Visitor& visitor) const;
  void visit_defaults(const Visitor& visitor) const;
  /// False if the file is of another version.
  [[nodiscard]] bool read_header(const ContentValue& top) const;
  static void refuse_unasked_keys(ContentReading& reading);
};

/// Which of the games a content file says that it is for.
Expected<std::string> game_of_content(std::string_view file, std::span<const std::string_view> games);

}  // namespace parlor
