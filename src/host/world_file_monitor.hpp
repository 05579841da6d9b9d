#pragma once

#include <memory>
#include <utility>

#include "engine/world_file.hpp"
#include "host/room_context.hpp"

namespace parlor {

/// Checks a match's world file against the quota periodically, since edits grow it without an upload, and
/// marks its stored description as stale when it has been edited.
class WorldFileMonitor : public std::enable_shared_from_this<WorldFileMonitor> {
 public:
  WorldFileMonitor(RoomContext& context, Document file, WorldFileWriter& writer)
      : context_(context), file_(std::move(file)), writer_(writer) {}

  /// After every call into the match that may have edited the world.
  void update();
  /// When the match ends.
  void close();

 private:
  RoomContext& context_;
  Document file_;
  WorldFileWriter& writer_;
  bool edited_ = false;  ///< Since the last check.
  bool is_checking_ = false;
  TimePoint next_check_;
};

}  // namespace parlor
