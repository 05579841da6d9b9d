#include "net/target.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/split.hpp>
#include <charconv>
#include <cstdint>
#include <vector>

namespace parlor {

namespace {

/// A "%" without two hexadecimal digits stands for itself.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::uint8_t byte = 0;
    const char* digits = text.data() + at + 1;
    const bool escaped = text[at] == '%' && at + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += escaped ? static_cast<char>(byte) : text[at];
    if (escaped) at += 2;
  }
  return decoded;
}

}  // namespace

std::optional<Target> parse_target(std::string_view text) {
  Target target;
  if (const std::size_t mark = text.find('?'); mark != std::string_view::npos) {
    target.query = text.substr(mark + 1);
    text = text.substr(0, mark);
  }
  if (boost::istarts_with(text, "http://") || boost::istarts_with(text, "https://")) {
    text.remove_prefix(text.find("//") + 2);
    target.authority = text.substr(0, text.find('/'));
    if (target.authority.empty() || target.authority.contains('@')) return std::nullopt;
    text = text.contains('/') ? text.substr(target.authority.size()) : "/";
  }
  if (!text.starts_with('/')) return std::nullopt;
  // An escaped slash does not divide a path, and no route has one in a name.
  target.path = boost::icontains(text, "%2F") ? std::string(text) : percent_decoded(text);
  return target;
}

std::string query_value(std::string_view query, std::string_view key) {
  std::vector<std::string> pairs;
  for (std::string& pair : boost::split(pairs, query, [](char letter) { return letter == '&'; })) {
    std::ranges::replace(pair, '+', ' ');
    const std::size_t equals = pair.find('=');
    if (equals != std::string::npos && percent_decoded(pair.substr(0, equals)) == key)
      return percent_decoded(pair.substr(equals + 1));
  }
  return {};
}

}  // namespace parlor
