#include "host/text.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include <utility>

namespace parlor {

namespace {

bool is_space(const utf8proc_property_t& property) {
  return property.category == UTF8PROC_CATEGORY_ZS || property.bidi_class == UTF8PROC_BIDI_CLASS_WS ||
         property.bidi_class == UTF8PROC_BIDI_CLASS_B || property.bidi_class == UTF8PROC_BIDI_CLASS_S;
}

bool is_dropped(const utf8proc_property_t& property) {
  // Joiners are the only format characters that scripts and emoji need.
  const bool joins =
      property.boundclass == UTF8PROC_BOUNDCLASS_ZWJ || property.boundclass == UTF8PROC_BOUNDCLASS_EXTEND;
  return property.category == UTF8PROC_CATEGORY_CC || (property.category == UTF8PROC_CATEGORY_CF && !joins);
}

}  // namespace

std::optional<std::string> tidy_text(std::string_view typed, std::size_t most) {
  std::string tidy;
  std::size_t count = 0;
  bool space_owed = false;
  bool shows = false;
  while (!typed.empty()) {
    utf8proc_int32_t character = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(typed.data()),
                                       std::ssize(typed), &character);
    if (size <= 0) return std::nullopt;
    const utf8proc_property_t& property = *utf8proc_get_property(character);
    if (is_space(property)) {
      space_owed = !tidy.empty();
    } else if (!is_dropped(property)) {
      count += space_owed ? 2 : 1;
      if (std::exchange(space_owed, false)) tidy += ' ';
      tidy += typed.substr(0, size);
      shows = shows || property.ignorable == 0;
    }
    typed.remove_prefix(size);
  }
  if (!shows || count > most) return std::nullopt;
  return tidy;
}

std::string fold_case(const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return folded ? reinterpret_cast<const char*>(folded.get()) : text;
}

std::string words_in(std::string_view text) {
  std::string words;
  bool is_in_word = false;
  utf8proc_int32_t character = 0;
  while (!text.empty()) {
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &character);
    if (size <= 0) break;
    const utf8proc_category_t category = utf8proc_category(character);
    // The letters, the marks and the numbers come first among the categories.
    const bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
    const bool stands_alone = utf8proc_charwidth(character) == 2;
    if (is_letter) {
      if (!words.empty() && (!is_in_word || stands_alone)) words += ' ';
      words += text.substr(0, size);
    }
    is_in_word = is_letter && !stands_alone;
    text.remove_prefix(size);
  }
  return words;
}

}  // namespace parlor
