#include "host/totals_writer.hpp"

#include <utility>

#include "host/limits.hpp"

namespace parlor {

TotalsWriter::TotalsWriter(Loop& loop, AsyncStore& store, Loop::Callback on_change)
    : loop_(loop), store_(store), on_change_(std::move(on_change)), retry_(loop.timer([this] {
        for (const Write& write : std::exchange(failed_, {})) add(write.game, write.totals, write.scores);
      })) {}

void TotalsWriter::add(const std::string& game, const TalliesByPerson& totals,
                       const std::vector<Score>& scores) {
  if (totals.empty()) return;
  ++writing_;
  const auto write = [game, totals, scores](Store& store) {
    store.saves().finish({.game = game}, scores, totals);
    return true;
  };
  store_.ask<bool>(write, [weak = weak_from_this(), game, totals, scores](const Expected<bool>& written) {
    const auto self = weak.lock();
    if (!self) return;
    --self->writing_;
    self->failing_ = !written;
    if (!written) {
      self->failed_.push_back({game, totals, scores});
      self->retry_->set(self->loop_.now() + limits::save_retry);
    }
    self->on_change_();
  });
}

}  // namespace parlor
