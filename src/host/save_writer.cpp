#include "host/save_writer.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "engine/pack.hpp"
#include "host/limits.hpp"

namespace parlor {

SaveWriter::SaveWriter(Loop& loop, AsyncStore& store, Target target, OnWritten on_written)
    : loop_(loop),
      store_(store),
      target_(std::move(target)),
      on_written_(std::move(on_written)),
      document_(
          target_.resumed.value_or(Document{.owner = target_.key.owner,
                                            .game = target_.key.game,
                                            .kind = std::string(target_.game->save_format()->save_kind()),
                                            .slot = target_.key.slot})),
      retry_(loop.timer([this] { write_next(); })) {}

void SaveWriter::save(SavedGame game) {
  if (finished_) return;
  pending_ = std::make_shared<Write>(Write{.game = std::move(game)});
  if (!failing()) write_next();
}

void SaveWriter::finish(std::vector<Score> scores, TalliesByPerson totals) {
  if (std::exchange(finished_, true)) return;
  pending_ = std::make_shared<Write>(Write{.scores = std::move(scores), .totals = std::move(totals)});
  write_next();
}

std::string SaveWriter::failure() const {
  return failure_.empty() && document_.replaced && !finished_ ? "displaced" : failure_;
}

SaveWriter::Written SaveWriter::write(Store& store, const Target& target, Document document,
                                      const Write& wanted) {
  Written written;
  if (!wanted.game) {
    const std::vector<int> ranks = store.saves().finish(document, wanted.scores, wanted.totals);
    for (std::size_t i = 0; i < ranks.size(); ++i) written.ranks[wanted.scores[i].person] = ranks[i];
  } else if (store.profiles().find(document.owner)) {
    const Bytes pack = target.game->pack() ? Bytes(target.game->pack()->zip) : Bytes();
    if (document.id.empty()) {
      if (!store.space().has_room_for_save(std::ssize(wanted.game->content) + std::ssize(pack),
                                           store.saves().total_bytes()))
        return {.refusal = "storage"};
      if (store.saves().count(document.owner) >= limits::saves_per_profile) return {.refusal = "too_many"};
    }
    const SaveSummary summary = target.game->save_format()->summarize(wanted.game->content).value();
    auto facts = nlohmann::json::parse(summary.facts);
    facts["document"] = target.source;
    if (target.pack.game)
      facts.update({{"pack", target.pack.game->pack()->name}, {"pack_document", target.pack.document}});
    if (const auto source = store.documents().find(target.source)) facts.emplace("title", source->name);
    document.facts = facts.dump();
    if (document.id.empty()) document.name = summary.slot.mode;
    document = store.saves().write(std::move(document), *wanted.game, pack);
  }
  written.document = std::move(document);
  return written;
}

void SaveWriter::write_next() {
  if (writing_ || !pending_) return;
  writing_ = true;
  const std::shared_ptr<const Write> next = std::exchange(pending_, nullptr);
  store_.ask<Written>([target = target_, document = document_,
                       next](Store& store) { return write(store, target, document, *next); },
                      [weak = weak_from_this(), next](const Expected<Written>& written) {
                        if (const auto self = weak.lock()) self->on_write_done(next, written);
                      });
}

void SaveWriter::on_write_done(const std::shared_ptr<const Write>& tried, const Expected<Written>& written) {
  writing_ = false;
  failure_ = written ? written->refusal : "storage";
  if (failing()) {
    if (!pending_) pending_ = tried;
    retry_->set(loop_.now() + limits::save_retry);
    return on_written_({});
  }
  document_ = written->document;
  write_next();
  on_written_(written->ranks);
}

}  // namespace parlor
