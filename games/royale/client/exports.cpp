// Survival2D's own exports: the player's input, and a replay's camera.

#include "client/exports.hpp"

#include <utility>

#include "royale/client/client.hpp"
#include "royale/client/prompt.hpp"
#include "royale_generated.h"

namespace parlor::royale {

namespace {

static_assert(std::to_underlying(fb::Action::MAX) == std::to_underlying(Verb::follow));
static_assert(std::to_underlying(fb::EffectKind::NearMiss) == std::to_underlying(EffectKind::near_miss));

RoyaleClient client;

}  // namespace

/// The position is that of a ping, or where a grenade should land.
[[clang::export_name("act")]] void export_act(Verb verb, std::uint8_t argument, float x, float y) {
  std::optional<Session>& session = client.session;
  if (session && session->started()) session->act(action_for(*session, verb, argument, {x, y}));
}

[[clang::export_name("setControls")]] void export_set_controls(float walk_x, float walk_y, float aim_x,
                                                               float aim_y, bool firing, bool auto_pickup) {
  client.controls = {{walk_x, walk_y}, {aim_x, aim_y}, firing, auto_pickup};
}

[[clang::export_name("playKillCam")]] void export_play_kill_cam(bool playing) {
  client.kill_cam.play(playing);
}

/// `following` is -1 for a free camera.
[[clang::export_name("setCamera")]] void export_set_camera(int following, float x, float y, float zoom_out) {
  client.camera = {following >= 0 ? PlayerIndex(following) : std::nullopt, {x, y}, zoom_out};
}

}  // namespace parlor::royale

parlor::Client& parlor::wasm::client() { return royale::client; }
