#pragma once

#include <memory>

#include "host/async_store.hpp"

namespace parlor {

/// Periodic work on the data folder: measuring it, refilling its reserve of disk space, and recomputing the
/// stored descriptions (`Document::facts`) of files that matches have changed.
class Maintenance {
 public:
  Maintenance(Loop& loop, AsyncStore& store, const Games& games);

  /// Begins a pass now, or when the one under way has ended.
  void run_soon();

 private:
  struct StaleFile {
    Document document;
    std::filesystem::path path;
  };

  void run();
  void refresh_facts(std::vector<StaleFile> files);

  Loop& loop_;
  AsyncStore& store_;
  const Games& games_;
  std::optional<TimePoint> began_at_;  ///< While a pass is under way.
  bool rerun_ = false;
  std::unique_ptr<Timer> timer_;
};

}  // namespace parlor
