// One bit-packed form for views, replays and saved games. Replays and saved games are kept, so a change here
// needs a new `codec_version`, and a reader for the old one.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/bytes.hpp"
#include "towers/shared/side.hpp"

namespace parlor::towers {

constexpr int codec_version = 2;

struct Viewer {
  PlayerId player{};
  std::size_t side = 0;
  Upgrades upgrades{};  ///< The page's prices and ranges follow these, so a change needs a new opening.
};

/// What a reader needs before it can make sense of a scene.
struct MatchInfo {
  Scenario scenario;
  std::optional<Viewer> viewer;
};

struct Pointer {
  PlayerId player{};
  Vec2 at;
};

/// A scene, and what has happened in it since the last one.
struct Board {
  Scene scene;
  std::vector<Event> events;
};

/// The same, to be written.
struct BoardRef {
  const Scene& scene;
  std::span<const Event> events;
};

/// What only a live view has.
struct Overview {
  std::vector<Pointer> pointers;
  std::size_t shown_side = 0;
  std::vector<Side> sides;
};

struct Report {
  std::optional<MatchInfo> match_info;  ///< In a client's first view, a keyframe and a saved game.
  std::vector<Board> boards;  ///< One, but a record of a versus match has each side's.
  Overview overview;

  Scene& scene() { return boards.front().scene; }
  [[nodiscard]] const Scene& scene() const { return boards.front().scene; }
};

void write_opening(const Scenario& scenario, std::optional<Viewer> viewer, std::span<const BoardRef> boards,
                   const Overview& overview, Buffer& out);
void write_update(const Scenario& scenario, std::span<const BoardRef> boards, const Overview& overview,
                  Buffer& out);
/// Reads either, from any bytes. An update needs the scenario of the opening before it.
std::optional<Report> read_report(Bytes bytes, const Scenario* known, int codec = codec_version);

/// All that decides how the game goes on, for hashes.
Buffer state_of(const Scenario& scenario, const Scene& scene);

Buffer write_saved_game(const Scenario& scenario, const Scene& scene);
/// The report has a match info.
std::optional<Report> read_saved_game(Bytes bytes);

}  // namespace parlor::towers
