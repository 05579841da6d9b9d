#pragma once

#include <memory>

#include "host/async_store.hpp"

namespace parlor {

/// The data folder's periodic work: measuring it, refilling its reserve, and bringing the facts of files that
/// matches have changed up to date.
class Upkeep {
 public:
  Upkeep(Loop& loop, AsyncStore& records, const Games& games);

  /// Begins a round now, or when the one under way has ended.
  void run_soon();

 private:
  struct StaleFile {
    Document document;
    std::filesystem::path path;
  };

  void run();
  void refresh_facts(std::vector<StaleFile> files);

  Loop& loop_;
  AsyncStore& records_;
  const Games& games_;
  std::optional<TimePoint> began_at_;  ///< While a round is under way.
  bool wanted_again_ = false;
  std::unique_ptr<Timer> timer_;
};

}  // namespace parlor
