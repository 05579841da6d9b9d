#pragma once

#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "royale/client/auto_pickup.hpp"
#include "royale/client/frame_state.hpp"
#include "royale/client/own_shots.hpp"
#include "royale/client/prediction.hpp"
#include "royale/client/timeline.hpp"
#include "royale/shared/match_info.hpp"
#include "royale/shared/overview.hpp"
#include "royale/shared/view_codec.hpp"

namespace parlor::royale {

/// The state of the player's input devices.
struct Controls {
  Vec2 walk;
  Vec2 aim;
  bool firing = false;
  bool auto_pickup = false;
};

/// A client's side of a match, from one match info on: views in, commands out.
class Session {
 public:
  explicit Session(MatchInfo match_info);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// False if the view is malformed.
  [[nodiscard]] bool receive(Bytes view, Millis now);
  [[nodiscard]] bool receive_kill_cam(Bytes message);
  /// Queues an action, to be sent with the next command.
  void act(Action action);
  /// Makes a command for each tick that has begun since the last call, and advances the interpolation clock.
  void advance(Millis now, const Controls& controls);
  /// Appends the next message for the host, or returns false if none is due.
  bool write_message(Buffer& out);
  FrameEvents take_frame_events() { return std::exchange(frame_events_, {}); }

  [[nodiscard]] bool started() const { return !timeline_.empty(); }
  [[nodiscard]] const MatchInfo& match_info() const { return match_info_; }
  [[nodiscard]] const Rules& rules() const { return match_info_.rules; }
  [[nodiscard]] const Terrain& terrain() const { return terrain_; }
  [[nodiscard]] const Snapshot& latest() const { return decoder_.snapshot(); }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  [[nodiscard]] const Prediction& prediction() const { return prediction_; }
  [[nodiscard]] const OwnShots& own_shots() const { return own_shots_; }
  [[nodiscard]] const std::optional<KillCam>& kill_cam() const { return kill_cam_; }
  /// Whether the screen shows one's own, predicted player rather than somebody being watched.
  [[nodiscard]] bool in_control() const;
  /// How much of the last command's tick has passed.
  [[nodiscard]] float tick_fraction() const { return tick_fraction_; }
  /// The player whose view it is, as they are drawn now.
  [[nodiscard]] Body subject() const;
  /// The car that one's own player is in, as it is drawn now: predicted for its driver, and otherwise
  /// interpolated.
  [[nodiscard]] std::optional<SeenCar> own_car() const;

 private:
  [[nodiscard]] bool place(const ObstacleUpdate& news);
  void collect_events(const Timeline::View& view);
  void note_near_misses(const Snapshot& snapshot);
  [[nodiscard]] Body played_body() const;
  void issue_command(const Controls& controls, float ticks_ago);

  MatchInfo match_info_;
  Map map_;
  Terrain terrain_;
  ViewDecoder decoder_;
  Timeline timeline_;
  Prediction prediction_;
  OwnShots own_shots_;
  AutoPickup auto_pickup_;
  std::optional<KillCam> kill_cam_;
  std::deque<Action> actions_;
  std::vector<Command> unsent_;
  FrameEvents frame_events_;
  Millis advanced_at_{};
  float tick_fraction_ = 1;
  bool trigger_pulled_ = false;
  Angle aim_;
};

}  // namespace parlor::royale
