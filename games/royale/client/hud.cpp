#include <algorithm>
#include <utility>

#include "royale/client/frame.hpp"
#include "royale/client/prompt.hpp"
#include "royale/shared/pack_each.hpp"

namespace parlor::royale {

namespace {

float task_progress(const Body& body, const Rules& rules) {
  Ticks whole = rules.team.revive_time;
  if (body.task == Task::reloading) whole = rules[body.inventory.weapon()].reload_time;
  if (body.task == Task::healing || body.task == Task::throwing) whole = rules[body.in_use].use_time;
  return 1 - static_cast<float>(body.task_left) / static_cast<float>(std::max(1, whole));
}

auto pack_mates(const Session& session, const Body& subject, flatbuffers::FlatBufferBuilder& builder) {
  const Snapshot& snapshot = session.latest();
  std::vector<flatbuffers::Offset<fb::Mate>> all;
  for (const Mate& mate : snapshot.team) {
    const bool own = all.size() + 1 == snapshot.self_looks.mate;
    const fb::Point at = point_of(own ? subject.position : mate.position);
    const fb::Point ping = point_of(session.terrain().map().centre_of(mate.ping.value_or(TilePos{})));
    all.push_back(
        fb::CreateMateDirect(builder, mate.name.c_str(), &at, static_cast<float>(mate.health_percent) / 100,
                             static_cast<fb::Life>(mate.life), own, mate.revival_percent > 0,
                             static_cast<float>(mate.revival_percent) / 100, mate.ping ? &ping : nullptr));
  }
  return builder.CreateVector(all);
}

flatbuffers::Offset<fb::Result> pack_result(const std::optional<Result>& result,
                                            flatbuffers::FlatBufferBuilder& builder) {
  if (!result) return {};
  return fb::CreateResultDirect(builder, result->rank, result->teams, result->kills, result->damage,
                                result->seconds, result->over, result->winner.c_str());
}

}  // namespace

flatbuffers::Offset<fb::Hud> pack_hud(const Session& session, const Body& subject,
                                      flatbuffers::FlatBufferBuilder& builder) {
  const Rules& rules = session.rules();
  const Snapshot& snapshot = session.latest();
  const Inventory& inventory = subject.inventory;
  const auto slot = [&](const Gun& gun) {
    return fb::Slot(std::to_underlying(gun.weapon), gun.loaded,
                    rules[gun.weapon].magazine > 0 ? inventory[rules[gun.weapon].ammo] : 0);
  };
  const auto centre = [&](TilePos tile) { return point_of(session.terrain().map().centre_of(tile)); };
  const Prompt prompt = prompt_for(session);
  const Place* place = session.match_info().landscape.place_at(subject.position);
  const float full = subject.life == Life::knocked ? rules.team.knock_health : rules.player.health;

  return fb::CreateHud(builder, subject.health, subject.health / full, static_cast<fb::Life>(subject.life),
                       std::to_underlying(inventory.held), pack_each(builder, inventory.slots, slot),
                       builder.CreateVector(inventory.carried.data(), rules.items.size()),
                       static_cast<fb::Task>(subject.task), task_progress(subject, rules), prompt.kind,
                       std::to_underlying(prompt.item), prompt.pile, snapshot.alive, snapshot.kills,
                       snapshot.watching, pack_mates(session, subject, builder),
                       pack_each(builder, snapshot.spotted, centre), pack_result(snapshot.result, builder),
                       builder.CreateString(place != nullptr ? place->name : ""));
}

}  // namespace parlor::royale
