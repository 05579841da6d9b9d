#pragma once

#include "calabash/shared/scene_codec.hpp"
#include "calabash/sim/world.hpp"

namespace parlor::calabash {

/// The messages for one screen: the match info, and then a view whenever what it may know has changed. It is
/// silent otherwise, so not even the timing of a message tells of a secret.
class ViewStream {
 public:
  /// Keeps what the side saw happen in the last step, until the next view.
  void note_events(const World& world, std::optional<Side> side);
  void note_commands_done(std::uint32_t count) { next_.commands_done += count; }
  /// False if no message is due.
  bool write(const World& world, std::optional<Side> side, Bytes match_info, Buffer& out);

 private:
  bool briefed_ = false;
  Snapshot sent_;
  View next_;
};

}  // namespace parlor::calabash
