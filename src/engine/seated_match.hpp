// The seat bookkeeping that every game needs: who has which seat, who is connected, the state of each
// connection, and whether a person or a bot controls a seat.
//
//              join                 connect
//     vacant -------> disconnected ---------> connected
//            <-------              <---------
//              leave               disconnect
//
// Players' seats are numbered from 0, and watchers' seats follow them. Each connection gets a new
// `ClientState`, so after a reconnection the views start again from the match info.

#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/id.hpp"
#include "engine/game.hpp"

namespace parlor {

/// When a bot controls a player's seat. A connected person always has control of their own.
struct StandInPolicy {
  enum class When : std::uint8_t {
    never,
    until_first_player,  ///< Only while no player has ever joined, as under `parlor simulate`.
    while_absent,  ///< While the seat is vacant, or its player has been disconnected for `grace_steps`.
  };
  When when = When::never;
  int grace_steps = 0;
};

template <class ClientState>
class SeatedMatch : public Match {
 public:
  std::optional<Seat> join(const Entrant& entrant) final {
    const bool plays = entrant.role == Role::player;
    const auto seat = plays ? choose_seat(entrant) : free_watcher_seat();
    if (!seat) return std::nullopt;
    participants_.insert(std::ranges::lower_bound(participants_, *seat, {}, &Participant::seat),
                         Participant{.seat = *seat, .disconnected_at = steps_, .entrant = entrant});
    if (!plays) return seat;
    had_player_ = true;
    std::erase_if(last_seats_, [&](const auto& entry) { return entry.second == *seat; });
    if (entrant.person) last_seats_[*entrant.person] = *seat;
    on_join(*seat, entrant);
    return seat;
  }

  void connect(Seat seat) final {
    Participant& participant = *find(seat);
    participant.client.emplace(make_client(seat));
    participant.has_match_info = false;
    on_connect(seat);
  }

  void disconnect(Seat seat) final {
    Participant& participant = *find(seat);
    participant.client.reset();
    participant.disconnected_at = steps_;
    on_disconnect(seat);
  }

  void leave(Seat seat) final {
    std::erase_if(participants_, [&](const Participant& one) { return one.seat == seat; });
    on_leave(seat);
  }

  void step() final {
    if (!next_step()) return;
    on_step();
    ++steps_;
  }

  bool write_view(Seat seat, Buffer& out) final {
    Participant* participant = find(seat);
    if (participant == nullptr || !participant->client) return false;
    if (participant->has_match_info) return write_update(seat, *participant->client, out);
    participant->has_match_info = write_match_info(seat, *participant->client, out);
    return participant->has_match_info;
  }

  [[nodiscard]] bool is_bot(Seat seat) const final {
    using enum StandInPolicy::When;
    if (policy_.when != while_absent) return policy_.when == until_first_player && !had_player_;
    const Participant* participant = find(seat);
    return participant == nullptr ||
           (!participant->client && steps_ - participant->disconnected_at >= policy_.grace_steps);
  }

 protected:
  /// A person in a seat. Joining and leaving invalidate references to all of them.
  struct Participant {
    Seat seat{};
    bool has_match_info = false;
    std::int64_t disconnected_at = 0;  ///< In steps. Joining counts as a disconnection.
    std::optional<ClientState> client;  ///< Empty while they are disconnected.
    Entrant entrant;
  };

  SeatedMatch(Seating seating, StandInPolicy policy, const std::optional<SavedGame>& save = std::nullopt)
      : seating_(seating), policy_(policy) {
    if (save) last_seats_ = save->seats;
  }

  /// The vacant seat for a new player, or nothing to refuse them. By default it is the one that they last
  /// had, or else one that nobody else has had, or else any.
  virtual std::optional<Seat> choose_seat(const Entrant& entrant) {
    return best_vacant_seat([&](Seat seat) {
      const auto last = last_person_in(seat);
      return !last ? 2 : last == entrant.person ? 3 : 1;
    });
  }
  [[nodiscard]] virtual ClientState make_client(Seat seat) const = 0;

  // Each of these follows the change that it names. Only `on_join` is not called for a watcher.
  virtual void on_join(Seat /*seat*/, const Entrant& /*entrant*/) {}
  virtual void on_connect(Seat /*seat*/) {}
  virtual void on_disconnect(Seat /*seat*/) {}
  virtual void on_leave(Seat /*seat*/) {}
  /// Runs one step. It is called only while `next_step` says that one is due.
  virtual void on_step() = 0;

  /// Appends a connection's first message, or returns false if it is not ready yet.
  virtual bool write_match_info(Seat seat, ClientState& state, Buffer& out) {
    return write_update(seat, state, out);
  }
  /// Appends its next message, or returns false if none is due.
  virtual bool write_update(Seat seat, ClientState& state, Buffer& out) = 0;

  /// The first of the vacant players' seats with the highest `score(seat)`. A score of 0 rules a seat out.
  [[nodiscard]] std::optional<Seat> best_vacant_seat(const auto& score) const {
    std::optional<Seat> best;
    for (int number = 0, highest = 0; number < seating_.seats; ++number) {
      const auto seat = static_cast<Seat>(number);
      if (is_taken(seat) || score(seat) <= highest) continue;
      best = seat;
      highest = score(seat);
    }
    return best;
  }

  /// In order of seat.
  [[nodiscard]] std::span<const Participant> participants() const { return participants_; }
  [[nodiscard]] bool is_taken(Seat seat) const { return find(seat) != nullptr; }
  [[nodiscard]] bool is_player(Seat seat) const { return std::cmp_less(index(seat), seating_.seats); }
  [[nodiscard]] bool has_had_player() const { return had_player_; }

  /// Null unless somebody is connected in that seat.
  ClientState* client_at(Seat seat) {
    Participant* participant = find(seat);
    return participant != nullptr && participant->client ? &*participant->client : nullptr;
  }
  /// Calls `visit(seat, client_state)` for each connection.
  void for_each_client(const auto& visit) {
    for (Participant& participant : participants_) {
      if (participant.client) visit(participant.seat, *participant.client);
    }
  }
  [[nodiscard]] bool any_player_connected() const {
    return std::ranges::any_of(
        participants_, [](const Participant& one) { return one.client && one.entrant.role == Role::player; });
  }

  /// The seat that each player has or last had, for `SavedGame::seats`.
  [[nodiscard]] const std::map<PersonId, Seat>& last_seats() const { return last_seats_; }
  [[nodiscard]] std::optional<PersonId> last_person_in(Seat seat) const {
    const auto found = std::ranges::find(last_seats_, seat, [](const auto& entry) { return entry.second; });
    return found == last_seats_.end() ? std::nullopt : std::optional(found->first);
  }

 private:
  [[nodiscard]] std::optional<Seat> free_watcher_seat() const {
    for (int number = seating_.seats; number < seating_.seats + seating_.watchers; ++number) {
      if (const auto seat = static_cast<Seat>(number); !is_taken(seat)) return seat;
    }
    return std::nullopt;
  }

  [[nodiscard]] const Participant* find(Seat seat) const {
    // Seats mostly fill from 0 with no gaps, so a full room needs no search.
    const std::size_t usual = index(seat);
    if (usual < participants_.size() && participants_[usual].seat == seat) return &participants_[usual];
    const auto found = std::ranges::lower_bound(participants_, seat, {}, &Participant::seat);
    return found != participants_.end() && found->seat == seat ? &*found : nullptr;
  }
  Participant* find(Seat seat) { return const_cast<Participant*>(std::as_const(*this).find(seat)); }

  Seating seating_;
  StandInPolicy policy_;
  std::vector<Participant> participants_;  ///< Sorted, not indexed, by seat: a game may leave gaps.
  std::map<PersonId, Seat> last_seats_;
  std::int64_t steps_ = 0;
  bool had_player_ = false;
};

}  // namespace parlor
