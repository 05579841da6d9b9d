#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "core/bytes.hpp"
#include "engine/error.hpp"
#include "engine/saves.hpp"

namespace parlor {

/// Names a request, so that a match can tell which one an answer is for.
enum class Ticket : std::uint64_t {};

using JobResult = Expected<Buffer>;

/// What the host lends a match. Every call returns at once. Where it returns a ticket, the answer comes later
/// through `Match::receive`, as an input does.
class Services {
 public:
  virtual ~Services() = default;

  /// Replaces the save in the match's slot. The host retries a failed write, and tells the players.
  virtual void save(SavedGame game) = 0;
  /// Empties the slot and appends the scores, together. `Match::note_rank` follows for each.
  virtual void finish(std::vector<Score> scores) = 0;
  /// The job runs on another thread, so it must own everything that it touches.
  virtual Ticket run(std::function<JobResult()> job) = 0;
  /// The same, but in order with other disk work, and given the file that the match takes place in. The path
  /// is empty for a match without a host.
  virtual Ticket use_home(std::function<JobResult(const std::filesystem::path&)> job) = 0;
};

}  // namespace parlor
