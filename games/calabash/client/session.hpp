#pragma once

#include <deque>

#include "calabash/client/frame.hpp"
#include "calabash/client/prediction.hpp"
#include "calabash/shared/scene_codec.hpp"
#include "client/interpolation_clock.hpp"

namespace parlor::calabash {

/// One connection to a match, from its match info on: views in, and commands and frames out. Views are
/// buffered until the interpolation clock reaches them. Each unit carries its stride, so one view is enough
/// to place it.
class Session {
 public:
  Session(MatchInfo match_info, Millis now) : match_info_(std::move(match_info)), began_(now) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// False if the view is malformed.
  [[nodiscard]] bool receive(Bytes view, Millis now);

  void pick(const Pick& pick);
  /// Takes control of a friend, or shoots at a foe.
  void select(UnitId id, Millis now) { issue(Select{id}, now); }
  /// The next standing friend in the roster, or with `backward` the one before.
  void steer_next(bool backward, Millis now);
  void aim_at_nearest(Millis now);
  /// Where the player points. It is used by the next skill or order.
  void point(fb::Pointing how, Vec2 value) { pointing_ = {how, value}; }
  /// Shows the skill's area, or with nothing stops showing it.
  void hold(std::optional<Slot> slot) { held_ = slot; }
  void cast(Slot slot, Millis now) { issue(Cast{slot, pointed_place(range_of(slot))}, now); }
  /// With no direction, it is away from the nearest foe.
  void dodge(Vec2 direction, Millis now);
  /// Gathering or holding again takes that order back. An attack is where the player points, or else at the
  /// target.
  void give_order(SquadOrder::Kind kind, Millis now);
  /// A key has gone down. Its step is taken even if it is let go before the unit is free.
  void nudge(Vec2 direction) { nudged_ = heading_along(direction); }

  /// Walks the steered unit along `direction`, and advances the interpolation clock. Nothing before the first
  /// view.
  std::optional<FrameState> advance(Millis now, Vec2 direction);
  /// Appends the next message for the host, or returns false if there is none.
  bool write_message(Buffer& out);

  [[nodiscard]] const MatchInfo& match_info() const { return match_info_; }
  [[nodiscard]] const Prediction& prediction() const { return prediction_; }

 private:
  [[nodiscard]] double local_moment(Millis now) const {
    return (now - began_).count() * ticks_per_second / 1000;
  }
  [[nodiscard]] Ticks local_tick(Millis now) const { return static_cast<Ticks>(local_moment(now)); }
  [[nodiscard]] bool is_playing() const { return latest_.own() != nullptr && latest_.begun(); }
  [[nodiscard]] Vec2 own_place() const { return centre_of(prediction_.stride().to); }
  /// Zero if the steered unit has no such skill.
  [[nodiscard]] float range_of(Slot slot) const;
  [[nodiscard]] std::optional<Vec2> pointed_place(float range) const;
  /// Where a skill of that range would aim itself.
  [[nodiscard]] Vec2 usual_aim(float range) const;
  void issue(const Command& command, Millis now);
  void walk(Heading heading, Millis now);
  void show_next();
  void overlay_prediction(FrameState& state, Millis now) const;

  MatchInfo match_info_;
  Millis began_;
  Prediction prediction_{match_info_};
  InterpolationClock clock_{ticks_per_second, 1};
  Snapshot latest_;
  std::deque<View> waiting_;
  std::optional<FrameState> shown_;
  Heading nudged_;
  std::pair<fb::Pointing, Vec2> pointing_;
  std::optional<Slot> held_;
  std::deque<Command> outbox_;
};

}  // namespace parlor::calabash
