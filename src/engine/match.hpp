#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "engine/error.hpp"
#include "engine/match_statistics.hpp"
#include "engine/recorder.hpp"
#include "engine/seat.hpp"
#include "engine/services.hpp"

namespace parlor {

class WorldFileWriter;

using Duration = std::chrono::nanoseconds;

/// A watcher is told nothing that a player could use from a second tab.
enum class Role : std::uint8_t { player, watcher };

struct Entrant {
  std::string name;
  std::optional<PersonId> person;
  int team = 0;  ///< A preference: those who ask for the same team play together while it has room.
  Role role = Role::player;
  bool leads = false;  ///< The room's leader, who has priority when two players want the same thing.
};

/// How one seat is doing, whoever has played it. The host works out each person's part.
struct Standing {
  bool won = false;
  Tallies tallies;  ///< The seat's own, not its team's, since the match started or was resumed.
  int place = 0;  ///< Of its side, from 1. Zero until that is known, or if the game does not rank sides.
  std::optional<std::int64_t> score;
};

/// Play that no hand is likely to make: `count` times, `out_of` so many chances.
struct Suspicion {
  std::string kind;
  int count = 0;
  int out_of = 0;
};

struct Outcome {
  std::int64_t ticks = 0;
  std::optional<std::string> winner;
};

/// One running game: a plain object with no socket, clock, thread or file. The same calls in the same order
/// give the same match.
class Match {
 public:
  virtual ~Match() = default;

  /// May come at any time. Nothing if there is no place for this entrant now.
  virtual std::optional<Seat> join(const Entrant& entrant) = 0;
  /// A client has connected, replacing any other on this seat. Its next view is complete, not a delta.
  virtual void connect(Seat seat) = 0;
  /// The connection is lost. The seat is held, since the client may reconnect.
  virtual void disconnect(Seat seat) = 0;
  /// The seat is given up for good.
  virtual void leave(Seat seat) = 0;

  /// The bytes are untrusted. False means that no honest client sends them, and that they changed nothing.
  [[nodiscard]] virtual bool input(Seat seat, Bytes message) = 0;
  /// The round trip to the seat's client, as the host measured it.
  virtual void note_latency(Seat /*seat*/, Duration /*round_trip*/) {}
  /// Where a score given to `Services::finish` stands on its board, from 1.
  virtual void note_rank(PersonId /*person*/, int /*rank*/) {}
  /// The last call before the match is destroyed. Saves and jobs that it starts now run, without callbacks.
  virtual void shut_down() {}

  /// A hint that inputs and a step are about to come. See core/prefetch.hpp.
  virtual void prefetch() const {}
  virtual void step() = 0;
  /// How long after the last step the next is due. Nothing means that the match is idle until one of the
  /// calls above is made or a job completes.
  [[nodiscard]] virtual std::optional<Duration> next_step() const = 0;

  /// Appends the next message for a connected seat, or returns false if none is due. The host does not ask
  /// while a connection is congested, so a message holds the changes since the last one that was written.
  virtual bool write_view(Seat seat, Buffer& out) = 0;

  /// Which side the seat is on, for team chat. It may differ from `Entrant::team`.
  [[nodiscard]] virtual int team_of(Seat /*seat*/) const { return 0; }
  /// Whether the seat's player is still in the game, so that starting another match would interrupt them.
  [[nodiscard]] virtual bool is_playing(Seat seat) const = 0;
  /// Whether a bot controls a player's seat in this step.
  [[nodiscard]] virtual bool is_bot(Seat seat) const = 0;
  /// Whether the seat has nothing left to do, though its side may still win. Leaving it then costs nothing.
  [[nodiscard]] virtual bool is_out(Seat /*seat*/) const { return false; }
  /// False while the players are setting up. Somebody who leaves then has not played.
  [[nodiscard]] virtual bool has_begun() const { return true; }
  /// Of a player's seat. It may be asked at any time, even during a call to `Services`.
  [[nodiscard]] virtual Standing standing(Seat seat) const = 0;
  /// About the person who last had a player's seat, for the host's owner to judge.
  [[nodiscard]] virtual std::vector<Suspicion> suspicions(Seat /*seat*/) const { return {}; }
  /// Nothing until the match ends, which some never do.
  [[nodiscard]] virtual std::optional<Outcome> outcome() const = 0;
  /// Asked once, before the first step, by a game that has a `replay_codec`. The match outlives it.
  [[nodiscard]] virtual std::unique_ptr<Recorder> recorder() { return nullptr; }
  [[nodiscard]] virtual std::uint64_t state_hash() const = 0;
  /// Adds the game's own figures to what `parlor simulate` prints.
  virtual void report(nlohmann::json& /*object*/) const {}
  /// Of a match that has ended, and was set up with `keeps_statistics`.
  [[nodiscard]] virtual MatchStatistics statistics() const { return {}; }

  /// An optional interface: null unless the game has a `world_file_format`.
  [[nodiscard]] virtual WorldFileWriter* world_file_writer() { return nullptr; }
};

}  // namespace parlor
