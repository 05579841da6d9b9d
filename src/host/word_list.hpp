#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/error.hpp"
#include "store/profiles.hpp"

namespace parlor {

/// Words and phrases that the owner does not allow in names and chat. An entry matches whole words, whatever
/// their case and the punctuation between them. A `*` at either end lets it match part of a word.
class WordList {
 public:
  static constexpr std::size_t max_entries = 5000;

  /// Entries are separated by line ends, commas, semicolons or tabs. A `#` begins a comment.
  static Expected<WordList> parse(std::string_view text);

  [[nodiscard]] bool forbids(const std::string& text) const;
  /// With a number in place of a name that was chosen before the list forbade it.
  [[nodiscard]] Profile presentable(Profile profile) const;

 private:
  /// In lower case, with one space between words, and one at each end that must be the end of a word.
  std::vector<std::string> entries_;
};

}  // namespace parlor
