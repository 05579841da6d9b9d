#pragma once

#include <memory>
#include <string>
#include <vector>

#include "host/async_store.hpp"

namespace parlor {

/// Adds finished matches to their players' totals, and tries a write that fails again until it works. A match
/// that has a save does not use it: its `SaveWriter` adds them as it deletes the save.
class TotalsWriter : public std::enable_shared_from_this<TotalsWriter> {
 public:
  /// `on_change` is called when a write has ended. It may destroy the writer.
  TotalsWriter(Loop& loop, AsyncStore& store, Loop::Callback on_change);

  void add(const std::string& game, const TalliesByPerson& totals, const std::vector<Score>& scores = {});

  [[nodiscard]] bool busy() const { return writing_ > 0 || !failed_.empty(); }
  [[nodiscard]] bool failing() const { return failing_ && busy(); }

 private:
  struct Write {
    std::string game;
    TalliesByPerson totals;
    std::vector<Score> scores;
  };

  Loop& loop_;
  AsyncStore& store_;
  Loop::Callback on_change_;
  int writing_ = 0;
  bool failing_ = false;  ///< The last write that ended.
  std::vector<Write> failed_;
  std::unique_ptr<Timer> retry_;
};

}  // namespace parlor
