#include "host/word_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <set>
#include <utility>

#include "engine/quote.hpp"
#include "engine/text_faults.hpp"
#include "host/errors.hpp"
#include "host/text.hpp"

namespace parlor {

namespace {

std::vector<std::string> split_at(std::string_view text, const char* separators) {
  std::vector<std::string> parts;
  return boost::split(parts, text, boost::is_any_of(separators));
}

/// A spreadsheet's heading, which would otherwise forbid an everyday word.
bool is_title(const std::string& words) {
  static const std::set<std::string> titles{"word",   "words",   "term",     "terms",
                                            "phrase", "phrases", "word list"};
  return titles.contains(words);
}

}  // namespace

Expected<WordList> WordList::parse(std::string_view text) {
  if (const auto fault = encoding_fault(text)) return std::unexpected(*fault);
  WordList list;
  bool is_first = true;
  for (const std::string& line : split_at(text, "\r\n")) {
    // This also drops a byte order mark, and turns a Chinese keyboard's commas into plain ones.
    for (std::string entry : split_at(fold_case(line.substr(0, line.find('#'))), ",;\t")) {
      boost::trim_if(entry, boost::is_any_of(" \"'"));
      if (entry.empty()) continue;
      const std::string words = words_in(entry);
      if (words.empty()) return std::unexpected(errors::word_without_letters(in_quotes(entry)));
      if (std::exchange(is_first, false) && is_title(words)) continue;
      list.entries_.push_back((entry.starts_with('*') ? "" : " ") + words +
                              (entry.ends_with('*') ? "" : " "));
      if (list.entries_.size() > max_entries) return std::unexpected(errors::too_many_words(max_entries));
    }
  }
  return list;
}

bool WordList::forbids(const std::string& text) const {
  if (entries_.empty()) return false;
  const std::string words = " " + words_in(fold_case(text)) + " ";
  return std::ranges::any_of(entries_, [&](const std::string& entry) { return words.contains(entry); });
}

Profile WordList::presentable(Profile profile) const {
  if (forbids(profile.name)) profile.name = fmt::format("#{}", std::to_underlying(profile.id));
  return profile;
}

}  // namespace parlor
