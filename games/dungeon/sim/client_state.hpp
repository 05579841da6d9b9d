#pragma once

#include "dungeon/sim/figures.hpp"

namespace parlor::dungeon {

/// What one client has been sent, and what is still to be sent.
class ClientState {
 public:
  enum class Viewer : std::uint8_t { player, watcher, recorder };

  explicit ClientState(Viewer viewer, std::size_t hero_number = 0) : viewer_(viewer), hero_(hero_number) {}

  /// The next view tells everything again, except a map's images.
  void start_again();
  /// Call it whenever the world has changed.
  void note(const World& world);
  /// Makes a view due, with no events.
  void repeat() { due_ = true; }
  [[nodiscard]] bool is_due() const { return due_; }
  /// Whether `write` or `write_art` has more to tell.
  [[nodiscard]] bool is_behind(const World& world) const {
    return due_ || images_sent_ < world.scenery->images.size();
  }
  /// `place` is the run's among the high scores.
  void write(const World& world, int place, Buffer& out, std::span<const Controller> controllers = {});
  /// The next piece of a map's own images, or false if there is none.
  bool write_art(const World& world, Buffer& out);

 private:
  Viewer viewer_;
  std::size_t hero_;
  bool due_ = true;
  int floor_ = 0;
  std::size_t cells_sent_ = 0;
  std::size_t images_sent_ = 0;
  std::size_t bytes_sent_ = 0;
  std::size_t journal_sent_ = 0;
  std::vector<fb::Event> events_;
  std::vector<std::int8_t> actors_;
};

void write_failure(std::string_view why, Buffer& out);

}  // namespace parlor::dungeon
