// The replay file: see docs/replays.md for the layout. It is append-only, so whatever interrupts the writing,
// everything written so far can be played.

#pragma once

#include <cstdint>
#include <iosfwd>
#include <nlohmann/json_fwd.hpp>

#include "engine/game.hpp"
#include "engine/segmenter.hpp"

namespace parlor {

struct ReplayHeader {
  std::string game;
  int codec = 0;
  int ticks_per_second = 0;
  OptionValues options;
  MatchLabel label;
  std::vector<std::string> people;  ///< The names of those who had a player's seat at the start.
  std::map<std::string, int> avatars;  ///< By name.
};

/// What is known only when the recording stops.
struct ReplaySummary {
  std::vector<std::string> people;  ///< All who played.
  Tallies figures;  ///< The tallies and "score" of whoever did best.
  std::map<std::string, int> avatars;  ///< By name.
};

/// A file is a header, any number of segments, and a trailer unless its writer was interrupted.
/// `pack` is that of the game, and may be null.
Buffer replay_opening(const ReplayHeader& header, const Pack* pack = nullptr);
Buffer replay_segment(const Segment& segment);
Buffer replay_ending(const std::optional<Outcome>& outcome, const ReplaySummary& summary = {});

nlohmann::json marks_to_json(std::span<const Mark> marks);

struct ReplayIndex {
  struct Entry {
    int first_tick = 0;
    int last_tick = 0;
    std::int64_t offset = 0;
    std::size_t packed_bytes = 0;
  };

  ReplayHeader header;
  Entry looks;  ///< Where they are. No bytes if it was played without any.
  std::vector<Entry> segments;
  std::vector<Mark> marks;
  std::optional<Outcome> outcome;
  ReplaySummary summary;

  [[nodiscard]] int seconds() const;
  /// What `parlor inspect` prints.
  [[nodiscard]] nlohmann::json facts() const;
};

/// Whether to unpack every segment, to find one that is damaged.
enum class CheckDepth : bool { headings, contents };

/// The file is untrusted. Damage after the header is treated as the end of the file.
Expected<ReplayIndex> read_replay_index(std::istream& file, CheckDepth depth);
Expected<Buffer> read_replay_segment(std::istream& file, const ReplayIndex::Entry& segment);

/// See `looks_to_json`. Null if it has none, or they are damaged: it then plays with the built-in art.
nlohmann::json read_replay_looks(std::istream& file, const ReplayIndex& index);

/// Replays that these games can play. They must outlive the result.
FileKind replay_file_kind(const Games& games);

}  // namespace parlor
