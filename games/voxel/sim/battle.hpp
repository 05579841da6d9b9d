// Build Battle: a theme, a plot each, a clock, a tour and a vote.
//
//     gathering --> building --> tour of each build --> results
//
// The plots are scratch chunks high over a far part of the world, so a battle leaves nothing in its file.

#pragma once

#include <map>
#include <set>

#include "voxel/sim/world.hpp"

namespace parlor::voxel {

/// Four by four plots, each in a chunk of its own.
class Arena {
 public:
  static constexpr int plots = 16;

  /// Where the world has no stored chunk in the way.
  explicit Arena(const World& world);

  /// Makes every plot afresh, and returns their chunks.
  std::vector<ChunkPos> lay_out(World& world) const;
  /// The part that can be built in, from its lawn up.
  [[nodiscard]] BlockBox plot(int number) const;
  /// A plot, up to its highest block.
  [[nodiscard]] BlockBox built_part(int number, const World& world) const;
  [[nodiscard]] bool is_in_a_plot(BlockPos at) const;
  /// Well beyond its chunks, and down to the ground.
  [[nodiscard]] BlockBox surroundings() const;
  [[nodiscard]] Stance building_stance(int number) const;
  /// `viewer` spreads a crowd out.
  [[nodiscard]] Stance viewing_stance(int number, int viewer) const;

 private:
  [[nodiscard]] ChunkPos chunk(int number) const;

  ColumnPos corner_;
};

class Battle {
 public:
  enum class Phase : std::uint8_t { gathering, building, tour, results };
  static constexpr int max_stars = 5;
  static constexpr int max_minutes = 30;

  /// Its number is that of its plot.
  struct Build {
    RecordId builder{};
    bool is_finished = false;
    std::map<RecordId, int> stars;  ///< By voter.

    /// The mean, in hundredths of a star.
    [[nodiscard]] int score() const;
  };

  Battle(const Rules& rules, RecordId starter, std::string theme, int minutes);

  /// Those who join while it gathers get plots, while there are any. Everybody who has joined votes.
  void join(RecordId player) { joined_.insert(player); }
  void leave(RecordId player) { joined_.erase(player); }
  /// Tells it that a builder needs no more time, or does after all.
  void set_finished(RecordId builder, bool finished);
  void vote(RecordId voter, int stars);
  /// True if it has moved on to another phase or build.
  bool step(const std::set<RecordId>& connected);

  [[nodiscard]] Phase phase() const { return phase_; }
  [[nodiscard]] RecordId starter() const { return starter_; }
  [[nodiscard]] const std::string& theme() const { return theme_; }
  [[nodiscard]] int seconds_left() const { return (steps_left_ + steps_a_second - 1) / steps_a_second; }
  [[nodiscard]] bool has_joined(RecordId player) const { return joined_.contains(player); }
  [[nodiscard]] const std::vector<Build>& builds() const { return builds_; }
  [[nodiscard]] std::optional<int> build_of(RecordId builder) const;
  /// The build that the tour is at.
  [[nodiscard]] int shown() const { return shown_; }
  /// From 1. Builds that are level share a place.
  [[nodiscard]] int place_of(const Build& build) const;

 private:
  [[nodiscard]] bool waits_for(RecordId player) const;
  void begin(Phase phase, int seconds);

  const Rules* rules_;
  RecordId starter_;
  std::string theme_;
  int minutes_;
  Phase phase_ = Phase::gathering;
  int steps_left_ = 0;
  int steps_taken_ = 0;
  std::set<RecordId> joined_;
  std::vector<Build> builds_;
  int shown_ = 0;
};

}  // namespace parlor::voxel
