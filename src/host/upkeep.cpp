#include "host/upkeep.hpp"

#include <utility>

#include "store/file_kinds.hpp"

namespace parlor {

namespace {

constexpr std::chrono::seconds between_rounds{5};
/// A round that read a large world is followed by this many times as long a pause.
constexpr int pause_factor = 20;

/// A file that cannot be read keeps the facts that it had.
std::string facts_of(const Games& games, const Document& document, const std::filesystem::path& path) {
  const auto kind = find_kind(games, document.game, document.kind);
  return kind ? fresh_facts(*kind, document, path).value_or(document.facts) : document.facts;
}

}  // namespace

Upkeep::Upkeep(Loop& loop, AsyncStore& records, const Games& games)
    : loop_(loop), records_(records), games_(games), timer_(loop.timer([this] { run(); })) {
  run_soon();
}

void Upkeep::run_soon() {
  wanted_again_ = true;
  if (!began_at_) timer_->set(loop_.now());
}

void Upkeep::run() {
  if (began_at_) return;
  began_at_ = loop_.now();
  wanted_again_ = false;
  const auto tend = [](Store& store) {
    store.documents().measure();
    store.space().refill_reserve();
    std::vector<StaleFile> files;
    for (const Document& document : store.documents().with_stale_facts())
      files.push_back({document, store.documents().path_of(document.file)});
    return files;
  };
  records_.ask<std::vector<StaleFile>>(tend, [this](Expected<std::vector<StaleFile>> files) {
    refresh_facts(std::move(files).value_or(std::vector<StaleFile>{}));
  });
}

void Upkeep::refresh_facts(std::vector<StaleFile> files) {
  if (files.empty()) {
    const Duration took = loop_.now() - *std::exchange(began_at_, std::nullopt);
    return timer_->set(
        loop_.now() + (wanted_again_ ? Duration{} : std::max<Duration>(between_rounds, pause_factor * took)));
  }
  loop_.offload(Loop::Lane::jobs, [this, files = std::move(files)]() mutable -> Loop::Callback {
    const StaleFile file = std::move(files.back());
    files.pop_back();
    return [this, files, document = file.document, facts = facts_of(games_, file.document, file.path)] {
      records_.tell([document, facts](Store& store) { store.documents().set_facts(document, facts); });
      refresh_facts(files);
    };
  });
}

}  // namespace parlor
