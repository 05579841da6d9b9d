#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "core/bytes.hpp"
#include "engine/error.hpp"
#include "engine/recorder.hpp"
#include "engine/seat.hpp"
#include "engine/services.hpp"

namespace parlor {

using Duration = std::chrono::nanoseconds;

/// A watcher is told nothing that a player could use from a second tab.
enum class Role : std::uint8_t { player, watcher };

struct Entrant {
  std::string name;
  std::optional<PersonId> person;
  int team = 0;  ///< A wish: those who name the same team play together while it has room.
  Role role = Role::player;
  bool leads = false;  ///< They lead the room, and have their way where two players want the same thing.
};

/// How one seat did. The host adds the tallies (kills, score) to the player's profile.
struct Standing {
  bool won = false;
  std::map<std::string, std::int64_t> tallies;
};

struct Outcome {
  std::int64_t ticks = 0;
  std::optional<std::string> winner;
};

/// One running game: a plain object with no socket, clock, thread or file. The same calls in the same order
/// give the same match. Bots play every seat that nobody has joined.
class Match {
 public:
  virtual ~Match() = default;

  /// May come at any time. Nothing if there is no place for this entrant now.
  virtual std::optional<Seat> join(const Entrant& entrant) = 0;
  /// A screen is attached, in place of any other. Its views start again from nothing.
  virtual void connect(Seat seat) = 0;
  /// The screen is gone, and may come back.
  virtual void disconnect(Seat seat) = 0;
  /// The seat is given up for good.
  virtual void leave(Seat seat) = 0;

  /// The bytes are untrusted. False means that no honest client sends them, and that they changed nothing.
  [[nodiscard]] virtual bool input(Seat seat, Bytes message) = 0;
  /// The round trip to the seat's screen, as the host measured it.
  virtual void note_latency(Seat /*seat*/, Duration /*round_trip*/) {}
  /// The answer to a call on `Services`.
  virtual void receive(Ticket /*ticket*/, const JobResult& /*result*/) {}
  /// Where a score given to `Services::finish` stands on its board, from 1.
  virtual void note_rank(PersonId /*person*/, int /*rank*/) {}

  /// While this is true a match outlives its last player, so that it can go on trying to save.
  [[nodiscard]] virtual bool has_unsaved_work() const { return false; }
  /// Whether its last try at saving that work failed.
  [[nodiscard]] virtual bool cannot_save() const { return false; }
  /// Whether the file that it takes place in may grow. While it may not, the match refuses what would add to
  /// it.
  virtual void allow_growth(bool /*allowed*/) {}
  /// It is about to be destroyed. What it asks of `Services` now is done, but not answered.
  virtual void wind_up() {}

  virtual void step() = 0;
  /// How long after the last step the next is due. Nothing means not until one of the calls above is made.
  [[nodiscard]] virtual std::optional<Duration> next_step() const = 0;

  /// Appends the next message for a connected seat, or returns false if none is due. The host does not ask
  /// while a screen is slow to read, so a message holds the changes since the last one that was written.
  virtual bool write_view(Seat seat, Buffer& out) = 0;

  /// Which side the seat is on, for team chat. It may not be the one that was wished for.
  [[nodiscard]] virtual int team_of(Seat /*seat*/) const { return 0; }
  /// Whether starting another match now would take something from the seat's player.
  [[nodiscard]] virtual bool is_playing(Seat seat) const = 0;
  /// So far. The host asks once: when the match ends or is abandoned, or the player leaves it.
  [[nodiscard]] virtual Standing standing(Seat seat) const = 0;
  /// Nothing until the match ends, which some never do.
  [[nodiscard]] virtual std::optional<Outcome> outcome() const = 0;
  /// Asked once, before the first step, by a game that has a `replay_codec`. The match outlives it.
  [[nodiscard]] virtual std::unique_ptr<Recorder> recorder() { return nullptr; }
  [[nodiscard]] virtual std::uint64_t state_hash() const = 0;
  /// Adds the game's own figures to what `parlor simulate` prints.
  virtual void report(nlohmann::json& /*object*/) const {}
};

}  // namespace parlor
