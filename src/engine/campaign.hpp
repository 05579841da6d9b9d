#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace parlor {

/// What a profile has achieved in a game, and what it has chosen to do with that.
struct Progress {
  std::map<std::string, int> stars;  ///< The most on each of its score boards.
  Buffer choices;  ///< Its newest document of `Campaign::choices_kind`. Empty if it has none.
};

/// The part of a game in which past scores unlock something. It is called on any thread.
class Campaign {
 public:
  virtual ~Campaign() = default;

  [[nodiscard]] virtual std::string_view choices_kind() const = 0;
  /// For the game's page.
  [[nodiscard]] virtual nlohmann::json describe(const Progress& progress) const = 0;
};

}  // namespace parlor
