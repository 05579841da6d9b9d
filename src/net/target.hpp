// The target of a request, as in "GET /api/documents?kind=world".
//
// It is read leniently, since browsers leave characters such as "|" and a lone "%" unescaped in a query, and
// other sites add such queries to links.

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace parlor {

struct Target {
  std::string authority;  ///< Only if the target is a whole URL, as a client sends it to a proxy.
  std::string path;  ///< Percent-decoded.
  std::string query;  ///< As it was sent.
};

/// Nothing if it is neither a path nor an HTTP URL.
std::optional<Target> parse_target(std::string_view text);

/// The decoded value of the first such key, or empty if there is none.
std::string query_value(std::string_view query, std::string_view key);

}  // namespace parlor
