#include "royale/client/kill_cam_player.hpp"

#include <algorithm>
#include <utility>

#include "royale/client/camera_view.hpp"
#include "royale/client/frame.hpp"

namespace parlor::royale {

bool KillCamPlayer::write_frame(const Session& session, FrameEvents& live, Millis now,
                                flatbuffers::FlatBufferBuilder& builder) {
  const std::optional<KillCam>& clip = session.kill_cam();
  if (!playing_ || !clip) return false;
  if (!started_) reached_ = 0;
  started_ = started_.value_or(now);
  const Rules& rules = session.rules();
  const float ticks =
      std::chrono::duration<float>(now - *started_).count() * static_cast<float>(rules.tick_rate);
  const float views = std::max(0.0F, ticks / static_cast<float>(rules.send_interval));
  playing_ = views + 1 < static_cast<float>(clip->moments.size());
  if (!playing_) return false;

  const auto at = static_cast<std::size_t>(views);
  const CameraView view({.match_info = session.match_info(),
                         .terrain = session.terrain(),
                         .earlier = clip->moments[at],
                         .later = clip->moments[at + 1],
                         .blend = views - static_cast<float>(at),
                         .ticks = moment_of(clip->starts) + ticks,
                         .is_duel = true},
                        {.following = 0});
  FrameEvents events{.obstacles = std::move(live.obstacles), .notices = std::move(live.notices)};
  while (reached_ < at) view.collect_events(clip->moments[++reached_], events);
  std::vector<Pile> piles;
  FrameState state = view.frame_state(piles);
  // The clip has no zone.
  state.zone.from = state.zone.to = {state.eye, 2 * session.terrain().map().size()};
  builder.Clear();
  finish_frame(state, events,
               pack_hud(session, session.subject(), builder, clip->moments[at].players[0].name), builder);
  return true;
}

}  // namespace parlor::royale
