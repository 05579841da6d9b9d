#pragma once

#include "store/rooms.hpp"

namespace parlor {

/// Lets whoever has its code open a world, whether or not its owner is there.
struct WorldLink {
  std::string code;
  std::string world;  ///< A document's id.
  RemovedProfiles removed;  ///< From the world's last room. They stay out of the next.
};

/// Unlike a room's code, a link's is stored as it is, since its owner must be able to see it again.
class WorldLinks {
 public:
  explicit WorldLinks(Database& database) : database_(database) {}

  /// Each of these finds nothing while the link is shut.
  std::optional<WorldLink> with_code(const std::string& code);
  std::optional<WorldLink> of_world(const std::string& world);
  /// Replaces any earlier code. An empty one shuts the link.
  void set_code(const std::string& world, const std::string& code);
  void set_removed(const std::string& world, const RemovedProfiles& removed);

 private:
  Database& database_;
};

}  // namespace parlor
