#pragma once

#include <optional>

#include "game/services.hpp"
#include "towers/shared/scene.hpp"

namespace parlor::towers {

/// The document of scores with a finished game entered on the board of its mode and map. `kept` is empty for
/// the first game. Nothing if it cannot be read, as when a newer Parlor wrote it: it is then left as it is.
std::optional<Buffer> enter_score(Bytes kept, const Scenario& scenario, const Scene& scene);

/// Keeps a game for the room's maker: its state while it is unfinished, and then its score.
class Archive {
 public:
  explicit Archive(Services& services);

  /// Saves an unfinished game. For a finished one it clears that, and enters the score, once.
  void keep(const Scenario& scenario, const Scene& scene);
  void receive(Ticket ticket, const JobResult& result, const Scenario& scenario, const Scene& scene);
  /// The last chance to write: no answer will come after this.
  void close(const Scenario& scenario, const Scene& scene);

 private:
  void write_score(const Scenario& scenario, const Scene& scene);

  enum class Stage : std::uint8_t { playing, score_due, done };

  Services* services_;
  Stage stage_ = Stage::playing;
  Ticket awaited_;
  std::optional<Buffer> scores_;
};

}  // namespace parlor::towers
