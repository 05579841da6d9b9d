#pragma once

#include "calabash/shared/scene_codec.hpp"
#include "calabash/sim/world.hpp"

namespace parlor::calabash {

/// The views of one connection. One is sent only when what the viewer may know has changed, so not even the
/// timing of a message reveals a secret.
class ViewStream {
 public:
  /// Keeps what the side saw happen in the last step, until the next view.
  void note_events(const World& world, std::optional<Side> side);
  void note_commands_done(std::uint32_t count) { next_.commands_done += count; }
  /// False if no message is due. A watcher has no pilot.
  bool write(const World& world, const Pilot* pilot, Buffer& out);

 private:
  Snapshot sent_;
  View next_;
};

}  // namespace parlor::calabash
