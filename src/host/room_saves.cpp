#include "host/room_saves.hpp"

#include <utility>

#include "host/errors.hpp"

namespace parlor {

void RoomSaves::update(bool match_is_playing) {
  if (writer_ && !writer_->busy() && !match_is_playing) {
    writer_.reset();
    host_.release_slot();
  }
  if (!load_ || load_->claimed) return;
  if (!writer_) return claim_slot();
  if (writer_->failing()) cancel_load(refusals::unsaved());
}

void RoomSaves::claim_slot() {
  load_->claimed = true;
  const auto on_claimed = [this,
                           load = std::weak_ptr(load_)](const Expected<std::optional<std::string>>& holder) {
    if (load.expired()) return;
    listener_.dispatch([&] {
      if (!holder) return cancel_load(holder.error());
      *holder ? on_slot_taken(**holder) : read_slot();
    });
  };
  host_.claim_slot(load_->key, load_->replaces_save() ? Takeover::yes : Takeover::no, on_claimed);
}

void RoomSaves::on_slot_taken(const std::string& holder) {
  const ProfileId owner = load_->key.owner;
  // An owner who is not alone here is asked before being redirected to the other room.
  if (!load_->answered && (load_->intent != SaveIntent::resume || roster_.size() > 1)) {
    load_->question = {owner, SaveState::in_use, "", load_->from_lobby};
    return;
  }
  if (load_->intent != SaveIntent::resume) return cancel_load(refusals::unsaved());
  cancel_load();
  roster_.with_profile(owner)->send(redirect_message(holder));
}

void RoomSaves::read_slot() {
  const auto read = [key = load_->key, game = selection_.game,
                     replaces = load_->replaces_save()](Store& store) -> SlotContent {
    auto save = store.saves().find(key);
    if (!save) return {};
    const auto own_game = game_of_save(store, *game, save->document);
    const bool readable = own_game && game->save_format()->summarize(save->game.content);
    if (!replaces) return {std::move(save), readable, own_game.value_or(nullptr)};
    store.saves().set_aside(save->document, readable ? Saves::Keep::temporarily : Saves::Keep::permanently);
    return {};
  };
  context_.store.ask<SlotContent>(read, [this, load = std::weak_ptr(load_)](Expected<SlotContent> content) {
    if (load.expired()) return;
    listener_.dispatch([&] {
      content ? on_slot_read(std::move(*content)) : cancel_load(refusals::storage(content.error()));
    });
  });
}

void RoomSaves::on_slot_read(SlotContent content) {
  if (!content.save || (content.readable && load_->intent == SaveIntent::resume))
    return listener_.on_save_loaded(std::move(content.save), std::move(content.own_game));
  load_->question = {load_->key.owner, content.readable ? SaveState::saved : SaveState::unreadable,
                     content.readable ? content.save->document.facts : "", load_->from_lobby};
}

void RoomSaves::answer(ProfileId from, std::optional<SaveIntent> choice) {
  if (!is_loading_for(from) || !load_->question) return;
  if (!choice) return cancel_load();
  load_->question.reset();
  load_->answered = true;
  load_->intent = *choice;
  claim_slot();
}

void RoomSaves::cancel_load(const std::optional<Error>& refusal) {
  if (!load_) return;
  if (load_->claimed) host_.release_slot();
  load_.reset();
  listener_.on_load_cancelled(refusal);
}

SlotKey RoomSaves::start_writing(const std::optional<StoredSave>& save, std::shared_ptr<const Game> game) {
  SlotKey key = std::exchange(load_, nullptr)->key;
  const auto on_written = [this](const std::map<PersonId, int>& ranks) {
    listener_.dispatch([&] {
      for (const auto [person, rank] : ranks) listener_.on_score_ranked(person, rank);
    });
  };
  writer_ = std::make_shared<SaveWriter>(
      context_.loop, context_.store,
      SaveWriter::Target{key, std::move(game), selection_.pack, selection_.document_id,
                         save ? std::optional(save->document) : std::nullopt},
      on_written);
  return key;
}

SaveStatus RoomSaves::status() const {
  return {.opening = load_ && !load_->from_lobby,
          .question = load_ ? load_->question : std::nullopt,
          .failure = writer_ ? writer_->failure() : ""};
}

}  // namespace parlor
