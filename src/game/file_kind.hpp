#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "game/problem.hpp"

namespace parlor {

/// A kind of file that people write or keep for a game.
struct FileKind {
  std::string name;
  std::vector<std::string> extensions;  ///< In lower case, with the dot. A download gets the first.
  std::size_t most_bytes = 0;
  /// What the file holds, as an object for `parlor inspect` and for lists of documents, which take their
  /// title from its "name". The content is untrusted. It is called on any thread.
  std::function<std::expected<nlohmann::json, Problems>(std::string_view content)> inspect;
  std::string_view
      signature;  ///< What such a file begins with, if it can be known by that whatever its name.
};

/// `kind.inspect`, within the kind's size, and with its name as "kind". It throws nothing.
std::expected<nlohmann::json, Problems> inspect_file(const FileKind& kind, std::string_view content);

}  // namespace parlor
