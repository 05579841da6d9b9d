#pragma once

#include <map>
#include <optional>

#include "game/services.hpp"
#include "towers/shared/scene.hpp"

namespace parlor::towers {

/// The document of scores with a finished game entered on the board of its mode and map. `kept` is empty for
/// the first game. Nothing if it cannot be read, as when a newer Parlor wrote it: it is then left as it is.
std::optional<Buffer> enter_score(Bytes kept, const Scenario& scenario, const Scene& scene);

/// Keeps an unfinished game for the room's maker, and its score for each player who is there at the end.
class Archive {
 public:
  explicit Archive(Services& services) : services_(&services) {}

  void enrol(PlayerId player, std::optional<PersonId> person);
  /// A player who leaves before the end gets no score.
  void strike_off(PlayerId player);

  /// Saves an unfinished game. For a finished one it clears that, and enters the scores, once.
  void keep(const Scenario& scenario, const Scene& scene);
  void receive(Ticket ticket, const JobResult& result, const Scenario& scenario);
  /// The last chance to write: no answer will come after this.
  void close(const Scenario& scenario, const Scene& scene);

 private:
  /// Somebody for whom a score is still to be entered.
  struct Scorer {
    DocumentName document;
    Ticket awaited;
    std::optional<Buffer> scores;
  };

  void write_score(const Scorer& scorer, const Scenario& scenario, const Scene& ending);

  Services* services_;
  std::optional<Scene> ending_;  ///< A copy, as seats can change hands before the scores are written.
  std::map<PlayerId, Scorer> scorers_;
};

}  // namespace parlor::towers
