#pragma once

#include <memory>

#include "host/async_store.hpp"
#include "host/limits.hpp"

namespace parlor {

/// Periodic work on the data folder: measuring it, refilling its reserve of disk space, and recomputing the
/// stored descriptions (`Document::facts`) of files that matches have changed. A node also closes the
/// recordings that lost nodes have left, and prunes.
class Maintenance {
 public:
  Maintenance(Loop& loop, AsyncStore& store, const Games& games, const Limits& limits);

  /// Begins a pass now, or when the one under way has ended.
  void run_soon();

 private:
  struct StaleFile {
    Document document;
    LocalFile file;
  };

  void run();
  void refresh_facts(std::vector<StaleFile> files);

  Loop& loop_;
  AsyncStore& store_;
  const Games& games_;
  const Limits& limits_;
  TimePoint measured_until_;  ///< On a node.
  std::optional<TimePoint> began_at_;  ///< While a pass is under way.
  bool rerun_ = false;
  std::unique_ptr<Timer> timer_;
};

}  // namespace parlor
