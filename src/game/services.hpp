#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "core/bytes.hpp"
#include "game/problem.hpp"
#include "game/seat.hpp"

namespace parlor {

/// Names a request, so that a match can tell which one an answer is for.
enum class Ticket : std::uint64_t {};

using JobResult = OrProblem<Buffer>;

/// A saved run, a list of scores: something that a match keeps for a person.
struct DocumentName {
  std::string kind;
  std::string name;
  std::optional<PersonId> person;  ///< The room's maker, unless another is named.
};

/// What the host lends a match. Every call returns at once, and its answer comes later through
/// `Match::receive`, as an input does. Loads and saves are done in the order in which they were asked for.
class Services {
 public:
  virtual ~Services() = default;

  virtual Ticket load(DocumentName document) = 0;
  /// The answer is empty once the content is on disk.
  virtual Ticket save(DocumentName document, Buffer content) = 0;
  /// The job runs on another thread, so it must own everything that it touches.
  virtual Ticket run(std::function<JobResult()> job) = 0;
  /// The same, but in order with loads and saves, and given the file that the match takes place in. The path
  /// is empty for a match without a host.
  virtual Ticket use_home(std::function<JobResult(const std::filesystem::path&)> job) = 0;
};

}  // namespace parlor
