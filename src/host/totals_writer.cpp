#include "host/totals_writer.hpp"

#include <utility>

#include "host/limits.hpp"

namespace parlor {

TotalsWriter::TotalsWriter(Loop& loop, AsyncStore& store, Loop::Callback on_change)
    : loop_(loop), store_(store), on_change_(std::move(on_change)), retry_(loop.timer([this] {
        for (const Write& write : std::exchange(failed_, {})) add(write.game, write.totals);
      })) {}

void TotalsWriter::add(const std::string& game, const TalliesByPerson& totals) {
  if (totals.empty()) return;
  ++writing_;
  const auto write = [game, totals](Store& store) {
    store.saves().add_totals(game, totals);
    return true;
  };
  store_.ask<bool>(write, [weak = weak_from_this(), game, totals](const Expected<bool>& written) {
    const auto self = weak.lock();
    if (!self) return;
    --self->writing_;
    self->failing_ = !written;
    if (!written) {
      self->failed_.push_back({game, totals});
      self->retry_->set(self->loop_.now() + limits::save_retry);
    }
    self->on_change_();
  });
}

}  // namespace parlor
