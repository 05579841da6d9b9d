// One bit-packed form for views, replays and saved games. Replays and saved games are kept, so a change here
// needs a new `codec_version`, and a reader for the old one.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/bytes.hpp"
#include "towers/shared/scene.hpp"

namespace parlor::towers {

constexpr int codec_version = 1;

/// What a reader needs before it can make sense of a scene.
struct MatchInfo {
  Scenario scenario;
  std::optional<PlayerId> viewer;
};

struct Report {
  std::optional<MatchInfo> match_info;  ///< In a client's first view, a keyframe and a saved game.
  Scene scene;
  std::vector<Event> events;
};

void write_opening(const Scenario& scenario, std::optional<PlayerId> viewer, const Scene& scene, Buffer& out);
void write_update(const Scene& scene, std::span<const Event> events, Buffer& out);
/// Reads either, from any bytes. An update needs the scenario of the opening before it.
std::optional<Report> read_report(Bytes bytes, const Scenario* known);

Buffer write_saved_game(const Scenario& scenario, const Scene& scene);
/// The report has a match info.
std::optional<Report> read_saved_game(Bytes bytes);

}  // namespace parlor::towers
