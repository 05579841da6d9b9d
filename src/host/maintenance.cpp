#include "host/maintenance.hpp"

#include <algorithm>
#include <utility>

#include "store/file_kinds.hpp"

namespace parlor {

namespace {

constexpr std::chrono::seconds min_interval{5};
/// The pause after a pass is at least this many times as long as the pass, which may read a large world.
constexpr int pause_factor = 20;

/// Each reads a whole table, and every node does it.
constexpr std::chrono::seconds shared_measuring_interval{30};

/// A world that another node has open is left to that one, which has a copy already.
std::vector<Document> stale_documents(Store& store) {
  std::vector<Document> stale = store.documents().with_stale_facts();
  if (stale.empty() || !store.is_shared()) return stale;
  const std::vector<std::string> elsewhere = store.directory().worlds_elsewhere();
  std::erase_if(stale, [&](const Document& one) { return std::ranges::count(elsewhere, one.id) > 0; });
  return stale;
}

/// A file that cannot be read keeps the facts that it had.
std::string facts_of(const Games& games, const Document& document, const std::filesystem::path& path) {
  const auto kind = find_kind(games, document.game, document.kind);
  return kind ? fresh_facts(*kind, document, path).value_or(document.facts) : document.facts;
}

}  // namespace

Maintenance::Maintenance(Loop& loop, AsyncStore& store, const Games& games, const Limits& limits)
    : loop_(loop), store_(store), games_(games), limits_(limits), timer_(loop.timer([this] { run(); })) {
  run_soon();
}

void Maintenance::run_soon() {
  rerun_ = true;
  if (!began_at_) timer_->set(loop_.now());
}

void Maintenance::run() {
  if (began_at_) return;
  began_at_ = loop_.now();
  rerun_ = false;
  const bool measures = !store_.is_shared() || *began_at_ >= measured_until_;
  if (measures) measured_until_ = *began_at_ + shared_measuring_interval;
  if (store_.is_shared()) {
    store_.tell([measures, budget = limits_.recordings()](Store& store) {
      for (const std::string& file : store.directory().abandoned_recordings())
        store.documents().close_recording(file);
      if (measures) store.documents().prune_recordings(budget);
    });
  }
  const auto scan = [measures](Store& store) {
    store.files().clean_up();
    if (measures) store.documents().measure();
    store.space().refill_reserve();
    std::vector<StaleFile> files;
    for (const Document& document : stale_documents(store))
      files.push_back({document, store.documents().file_of(document)});
    return files;
  };
  store_.ask<std::vector<StaleFile>>(scan, [this](Expected<std::vector<StaleFile>> files) {
    refresh_facts(std::move(files).value_or(std::vector<StaleFile>{}));
  });
}

void Maintenance::refresh_facts(std::vector<StaleFile> files) {
  if (files.empty()) {
    const Duration took = loop_.now() - *std::exchange(began_at_, std::nullopt);
    return timer_->set(loop_.now() +
                       (rerun_ ? Duration{} : std::max<Duration>(min_interval, pause_factor * took)));
  }
  loop_.offload(Loop::Pool::jobs, [this, files = std::move(files)]() mutable -> Loop::Callback {
    const StaleFile file = std::move(files.back());
    files.pop_back();
    return [this, files, document = file.document, facts = facts_of(games_, file.document, file.file.path)] {
      store_.tell([document, facts](Store& store) { store.documents().set_facts(document, facts); });
      refresh_facts(files);
    };
  });
}

}  // namespace parlor
