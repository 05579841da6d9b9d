// How a room finds its match's save, and sees that all is written before it lets go.
//
// A game with saves does not begin at once. The room waits for its last match's writes, claims the slot from
// the host, and loads what is in it. If the match would take the place of a save, or another room has the
// slot, the slot's owner is asked. The room keeps the slot until the match has ended and its last write has
// worked.

#include <utility>

#include "host/room.hpp"
#include "shell_generated.h"

namespace parlor {

namespace {

constexpr std::chrono::seconds between_weighings{1};
/// After a kill, the time when a room was last stored stands for when it closed.
constexpr std::chrono::hours between_stores{1};

struct Loaded {
  std::optional<StoredSave> save;
  bool readable = false;
};

}  // namespace

void Room::open_slot(ProfileId owner, bool from_lobby) {
  if (opening_) return;
  const SaveFormat& format = *game_.save_format();
  Opening opening{.intent = SaveIntent::ask, .from_lobby = from_lobby};
  if (unfinished_ && unfinished_->owner == owner && !match_) {
    opening.key = *unfinished_;
    opening.intent = SaveIntent::resume;
  } else {
    const auto slot = format.slot_for(options_, document_.get());
    if (!slot) return refuse_all("cannot_start", slot.error().text());
    opening.key = {owner, std::string(game_.id()), slot_name(*slot)};
    // What the room was made with speaks only for its maker's first match.
    if (round_ == 0 && owner == roster_.maker())
      opening.intent = resumes_ ? SaveIntent::resume : format.intent_of(options_);
  }
  // One that is over stays on screen meanwhile.
  if (!over_) end_match();
  opening_ = std::make_shared<Opening>(std::move(opening));
  changed_ = true;
}

void Room::claim_slot() {
  opening_->claimed = true;
  const bool takes_over = opening_->answered && opening_->intent == SaveIntent::start_over;
  const auto on_claimed = [this,
                           opening = std::weak_ptr(opening_)](const std::optional<std::string>& holder) {
    // The room owns the opening, so it is still there too.
    if (opening.expired()) return;
    guarded([&] {
      holder ? on_slot_taken(*holder) : load_save();
      settle();
    });
  };
  ties_.claim_slot(opening_->key, takes_over ? Takeover::yes : Takeover::no, on_claimed);
}

void Room::on_slot_taken(const std::string& holder) {
  const Opening opening = *opening_;
  changed_ = true;
  // Somebody who has friends here is not taken away from them unasked.
  if (!opening.answered && (opening.intent != SaveIntent::resume || roster_.size() > 1)) {
    opening_->question = {opening.key.owner, SaveState::in_use, "", opening.from_lobby};
    return;
  }
  cancel_opening();
  if (opening.intent != SaveIntent::resume) return refuse_all("unsaved");
  const Member* owner =
      roster_.find([&](const Member& member) { return member.profile.id == opening.key.owner; });
  if (owner->connection != nullptr) owner->connection->send(redirect_message(holder));
}

void Room::load_save() {
  const bool starts_over = opening_->answered && opening_->intent == SaveIntent::start_over;
  const auto load = [key = opening_->key, &format = *game_.save_format(),
                     starts_over](Store& store) -> Loaded {
    auto save = store.saves().find(key);
    const bool readable = save && format.summarize(save->game.content);
    if (!save || !starts_over) return {std::move(save), readable};
    store.saves().set_aside(save->document, readable ? Saves::Keep::for_a_while : Saves::Keep::for_good);
    return {};
  };
  records_.ask<Loaded>(load, [this, opening = std::weak_ptr(opening_)](Expected<Loaded> loaded) {
    if (opening.expired()) return;
    guarded([&] {
      if (loaded) {
        on_save_loaded(std::move(loaded->save), loaded->readable);
      } else {
        cancel_opening();
        refuse_all("storage");
      }
      settle();
    });
  });
}

void Room::on_save_loaded(std::optional<StoredSave> save, bool readable) {
  const Opening opening = *opening_;
  changed_ = true;
  if (save && (!readable || opening.intent != SaveIntent::resume)) {
    opening_->question = {opening.key.owner, readable ? SaveState::saved : SaveState::unreadable,
                          readable ? save->document.facts : "", opening.from_lobby};
    return;
  }
  if (stops_at_) {
    cancel_opening();
    return refuse_all("stopping");
  }
  opening_.reset();
  end_match();
  const auto on_written = [this](const std::map<PersonId, int>& ranks) {
    guarded([&] {
      for (const auto [person, rank] : ranks) {
        if (match_) match_->note_rank(person, rank);
      }
      settle();
    });
  };
  writer_ =
      std::make_shared<SaveWriter>(loop_, records_,
                                   SaveWriter::Target{opening.key, game_.save_format(), document_id_,
                                                      save ? std::optional(save->document) : std::nullopt},
                                   on_written);
  unfinished_ = opening.key;
  begin_match(opening.key.owner, save ? std::optional(std::move(save->game)) : std::nullopt);
}

void Room::answer_question(const Member& member, shell::SaveChoice choice) {
  if (!opening_ || !opening_->question || opening_->question->asked != member.profile.id) return;
  if (choice != shell::SaveChoice::Resume && choice != shell::SaveChoice::StartOver) return cancel_opening();
  opening_->question.reset();
  opening_->answered = true;
  opening_->intent = choice == shell::SaveChoice::Resume ? SaveIntent::resume : SaveIntent::start_over;
  claim_slot();
}

void Room::cancel_opening() {
  if (!opening_) return;
  if (opening_->claimed) ties_.release_slot();
  opening_.reset();
  unfinished_.reset();
  for (Member& member : roster_) member.ready = false;
  changed_ = true;
}

void Room::settle_saves() {
  if (writer_ && !writer_->busy() && (!match_ || over_)) {
    writer_.reset();
    ties_.release_slot();
  }
  if (opening_ && !opening_->claimed) {
    if (!writer_) {
      claim_slot();
    } else if (writer_->failing()) {
      cancel_opening();
      refuse_all("unsaved");
    }
  }
  if (world_file_ && world_writer() != nullptr) {
    world_edited_ = world_edited_ || world_writer()->has_unsaved_work();
    if (loop_.now() >= weighed_at_ + between_weighings) check_world_quota();
  }
  if (stored_ && !closed_ && loop_.now() >= stored_at_ + between_stores) store_room();
  if (closed_ && !gives_up_at_ && cannot_save() && !std::exchange(reported_stuck_, true)) ties_.on_stuck();

  const std::string failure = writer_ ? writer_->failure() : "";
  changed_ = std::exchange(save_failure_, failure) != failure || changed_;
  changed_ = std::exchange(could_not_save_, cannot_save()) != cannot_save() || changed_;
}

/// Edits grow a world's file without an upload, so it is checked against the limits periodically.
void Room::check_world_quota() {
  weighed_at_ = loop_.now();
  const bool edited = std::exchange(world_edited_, world_writer()->has_unsaved_work());
  const auto may_grow = [world_file = *world_file_, quota = limits_.quota()](Store& store) {
    store.documents().weigh(world_file.id);
    return store.documents().kept_by(world_file.owner).bytes < quota.bytes && store.space().available() > 0;
  };
  records_.ask<bool>(may_grow, [weak = weak_from_this()](const Expected<bool>& allowed) {
    if (const auto self = weak.lock(); self && self->world_writer() != nullptr)
      self->world_writer()->allow_growth(allowed.value_or(false));
  });
  if (edited) records_.tell([id = world_file_->id](Store& store) { store.documents().outdate_facts(id); });
}

bool Room::keeps_last_seat_from(ProfileId profile) {
  if (game_.save_format() == nullptr || (!unfinished_ && !start_at_once_)) return false;
  const ProfileId owner = unfinished_ ? unfinished_->owner : roster_.maker();
  const auto is_playing_owner = [owner](const Member& member) {
    return member.profile.id == owner && member.team != audience;
  };
  return profile != owner && roster_.find(is_playing_owner) == nullptr &&
         roster_.players() >= game_.seating(options_).seats - 1;
}

void Room::store_room() {
  StoredRoom room{.maker = unfinished_ ? unfinished_->owner : roster_.maker(),
                  .game = std::string(game_.id()),
                  .options = options_.values(),
                  .document = document_id_,
                  .slot = unfinished_ ? std::optional(unfinished_->slot) : std::nullopt,
                  .listed = access_.listed,
                  .password_hash = access_.password_hash,
                  .removed = access_.removed};
  if (room == stored_ && loop_.now() < stored_at_ + between_stores) return;
  stored_ = room;
  stored_at_ = loop_.now();
  records_.tell([hash = hash_secret(ties_.code), room = std::move(room),
                 in_world = world_file_.has_value()](Store& store) {
    store.rooms().put(hash, room);
    if (in_world) store.rooms().supersede_others(hash, room.document);
  });
}

bool Room::has_unsaved_work() const {
  return (writer_ && writer_->busy()) || (world_writer() != nullptr && world_writer()->has_unsaved_work());
}

bool Room::cannot_save() const {
  return (writer_ && writer_->failing()) || (world_writer() != nullptr && world_writer()->cannot_save());
}

}  // namespace parlor
