#pragma once

#include <memory>
#include <optional>
#include <string>

#include "host/room_context.hpp"
#include "host/save_writer.hpp"

namespace parlor {

/// Loads the save for a room's next match, and holds its slot until all of that match's writes are done.
///
/// A load has three stages: wait for the last match's writes, claim the slot from the host, and read what is
/// in it. If the match would replace a save, or another room holds the slot, the load pauses to ask the
/// slot's owner.
class RoomSaves {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    /// Is given the handling of each answer from the host or the store, and must run it.
    virtual void dispatch(const Loop::Callback& work) = 0;
    /// The listener must call `start_writing` or `cancel_load`. See `game_of_save` for `own_game`.
    virtual void on_save_loaded(std::optional<StoredSave> save, std::shared_ptr<const Game> own_game) = 0;
    /// `refusal` is the reason to give the members, if any.
    virtual void on_load_cancelled(const std::optional<Error>& refusal) = 0;
    virtual void on_score_ranked(PersonId person, int rank) = 0;
  };

  struct LoadRequest {
    SlotKey key;
    SaveIntent intent = SaveIntent::ask;
    bool from_lobby = false;
  };

  RoomSaves(RoomContext& context, const HostLink& host, const GameSelection& selection, Roster& roster,
            Listener& listener)
      : context_(context), host_(host), selection_(selection), roster_(roster), listener_(listener) {}

  /// It proceeds at the next `update`.
  void begin_load(LoadRequest request) { load_ = std::make_shared<Load>(Load{std::move(request)}); }
  /// The owner's answer to the question. Nothing cancels the load.
  void answer(ProfileId from, std::optional<SaveIntent> choice);
  void cancel_load(const std::optional<Error>& refusal = {});
  /// Ends the load, and makes the writer for its match. Returns the slot.
  SlotKey start_writing(const std::optional<StoredSave>& save, std::shared_ptr<const Game> game);
  /// Releases the slot once its writes are done and no match is using it, and advances a waiting load.
  void update(bool match_is_playing);
  /// Gives up any writes that have not succeeded.
  void discard() { writer_.reset(); }

  [[nodiscard]] bool is_loading_for(ProfileId owner) const { return load_ && load_->key.owner == owner; }
  [[nodiscard]] std::weak_ptr<SaveWriter> writer() const { return writer_; }
  [[nodiscard]] bool has_writer() const { return writer_ != nullptr; }
  [[nodiscard]] bool has_unsaved_work() const { return writer_ && writer_->busy(); }
  [[nodiscard]] bool cannot_save() const { return writer_ && writer_->failing(); }
  [[nodiscard]] SaveStatus status() const;

 private:
  struct Load : LoadRequest {
    bool claimed = false;  ///< The slot has been asked for.
    bool answered = false;  ///< The intent is the owner's own choice.
    std::optional<SaveQuestion> question;

    [[nodiscard]] bool replaces_save() const { return answered && intent == SaveIntent::start_over; }
  };
  struct SlotContent {
    std::optional<StoredSave> save;
    bool readable = false;
    std::shared_ptr<const Game> own_game;
  };

  void claim_slot();
  void on_slot_taken(const std::string& holder);
  void read_slot();
  void on_slot_read(SlotContent content);

  RoomContext& context_;
  const HostLink& host_;
  const GameSelection& selection_;
  Roster& roster_;
  Listener& listener_;
  /// Callbacks hold it weakly: while it exists, the load has not been cancelled nor the room destroyed.
  std::shared_ptr<Load> load_;
  std::shared_ptr<SaveWriter> writer_;  ///< The room holds a slot for as long as this exists.
};

}  // namespace parlor
