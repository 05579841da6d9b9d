// Calabash's own exports: the player's commands. The page calls them only once it has had a match info.

#include "client/exports.hpp"

#include "calabash/client/client.hpp"

namespace parlor::calabash {

namespace {

CalabashClient client;

}  // namespace

/// The input holds a column and a row for each unit. A negative hero is none.
[[clang::export_name("pick")]] void export_pick(Side side, bool ready, int hero) {
  const Bytes cells = wasm::input();
  Pick pick{.side = side, .ready = ready};
  if (hero >= 0) pick.hero = static_cast<UnitId>(hero);
  if (cells.size() != 2 * squad_size) return;
  for (std::size_t i = 0; i < squad_size; ++i) pick.formation[i] = {cells[2 * i], cells[2 * i + 1]};
  client.session->pick(pick);
}

[[clang::export_name("select")]] void export_select(double now, UnitId id) {
  if (index(id) < unit_count) client.session->select(id, Millis(now));
}

[[clang::export_name("steerNext")]] void export_steer_next(double now, bool backward) {
  client.session->steer_next(backward, Millis(now));
}

[[clang::export_name("aimAtNearest")]] void export_aim_at_nearest(double now) {
  client.session->aim_at_nearest(Millis(now));
}

[[clang::export_name("cast")]] void export_cast(double now, Slot slot) {
  client.session->cast(slot, Millis(now));
}

[[clang::export_name("point")]] void export_point(fb::Pointing how, float x, float y) {
  client.session->point(how, {x, y});
}

/// A negative slot is none.
[[clang::export_name("hold")]] void export_hold(int slot) {
  client.session->hold(slot >= 0 ? std::optional(static_cast<Slot>(slot)) : std::nullopt);
}

[[clang::export_name("dodge")]] void export_dodge(double now, float x, float y) {
  client.session->dodge({x, y}, Millis(now));
}

[[clang::export_name("giveOrder")]] void export_give_order(double now, SquadOrder::Kind kind) {
  client.session->give_order(kind, Millis(now));
}

[[clang::export_name("nudge")]] void export_nudge(float x, float y) { client.session->nudge({x, y}); }

[[clang::export_name("setWalk")]] void export_set_walk(float x, float y) { client.walk = {x, y}; }

}  // namespace parlor::calabash

parlor::Client& parlor::wasm::client() { return calabash::client; }
