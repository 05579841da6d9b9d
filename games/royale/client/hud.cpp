#include <algorithm>
#include <utility>

#include "royale/client/frame.hpp"
#include "royale/client/prompt.hpp"
#include "royale/shared/pack_each.hpp"

namespace parlor::royale {

namespace {

float task_progress(const Body& body, const Rules& rules) {
  return 1 - static_cast<float>(body.task_left) / static_cast<float>(duration_of(body.task, body, rules));
}

float share_of(Ticks part, Ticks whole) {
  return static_cast<float>(part) / static_cast<float>(std::max(1, whole));
}

float seconds_until(Tick then, float moment, const Rules& rules) {
  return std::max(0.0F, rules.per_tick(moment_of(then) - moment));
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

flatbuffers::Offset<fb::Result> pack_result(const Session& session, flatbuffers::FlatBufferBuilder& builder) {
  const std::optional<Result>& result = session.latest().result;
  if (!result) return {};
  std::vector<std::vector<Vec2>> lives(1);
  for (const TilePos tile : result->path)
    tile == TilePos{} ? void(lives.emplace_back())
                      : lives.back().push_back(session.terrain().map().centre_of(tile));
  const auto path = pack_each(builder, lives, [&](const std::vector<Vec2>& points) {
    return fb::CreatePath(builder, pack_each(builder, points, point_of));
  });
  return fb::CreateResult(builder, result->rank, result->teams, result->kills, result->damage,
                          result->seconds, result->over, builder.CreateString(result->winner), result->deaths,
                          path, session.kill_cam().has_value());
}

flatbuffers::Offset<fb::Descent> pack_descent(const Session& session, const Body& subject,
                                              flatbuffers::FlatBufferBuilder& builder) {
  if (!subject.airborne()) return {};
  const Snapshot& snapshot = session.latest();
  const Descent& descent = snapshot.descent;
  const Flight& flight = session.match_info().flight;
  const float moment = session.timeline().moment();
  const bool waits = moment < moment_of(flight.leaves);
  const Tick next = subject.air == Air::gliding ? descent.lands : waits ? flight.leaves : flight.arrives;
  const bool has_leader =
      descent.leader != snapshot.self_looks.mate && descent.leader - 1U < snapshot.team.size();
  const fb::Point landing = point_of(descent.landing);
  return fb::CreateDescentDirect(builder, static_cast<fb::Air>(subject.air), &landing, descent.chosen,
                                 descent.follows,
                                 has_leader ? snapshot.team[descent.leader - 1].name.c_str() : "",
                                 seconds_until(next, moment, session.rules()));
}

}  // namespace

flatbuffers::Offset<fb::Scoreboard> pack_scores(const Scoreboard& scores, std::optional<TeamId> own,
                                                float moment, const Rules& rules,
                                                flatbuffers::FlatBufferBuilder& builder) {
  if (scores.teams.empty()) return {};
  const auto row = [&](std::size_t team) {
    return fb::CreateScoreDirect(builder, scores.teams[team].name.c_str(), scores.teams[team].points,
                                 own == static_cast<TeamId>(team));
  };
  auto order = mapped(scores.teams, [&](const Score& score) {
    return static_cast<std::size_t>(&score - scores.teams.data());
  });
  std::ranges::sort(
      order, {}, [&](std::size_t team) { return std::pair{-std::int64_t{scores.teams[team].points}, team}; });
  const fb::Disc hill(scores.hill.centre.x, scores.hill.centre.y, scores.hill.radius);
  const bool is_held = scores.holder && index(*scores.holder) < scores.teams.size();
  return fb::CreateScoreboard(
      builder, pack_each(builder, order, row), scores.target, seconds_until(scores.ends, moment, rules),
      scores.hill.radius > 0 ? &hill : nullptr, seconds_until(scores.hill_moves, moment, rules),
      is_held ? row(index(*scores.holder)) : 0, scores.contested);
}

flatbuffers::Offset<fb::Hud> pack_hud(const Session& session, const Body& subject,
                                      flatbuffers::FlatBufferBuilder& builder, const std::string& killer) {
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
  const float moment = moment_of(snapshot.tick);

  return fb::CreateHud(
      builder, subject.health, subject.health / full, static_cast<fb::Life>(subject.life),
      std::to_underlying(inventory.held), pack_each(builder, inventory.slots, slot),
      builder.CreateVector(inventory.carried.data(), rules.items.size()), static_cast<fb::Task>(subject.task),
      task_progress(subject, rules), prompt.kind, std::to_underlying(prompt.item), prompt.pile,
      snapshot.alive, snapshot.kills, snapshot.watching, pack_mates(session, subject, builder),
      pack_each(builder, snapshot.spotted, centre), pack_result(session, builder),
      builder.CreateString(place != nullptr ? place->name : ""), 0, prompt.verdict,
      share_of(subject.boost, rules.player.boost_limit),
      share_of(subject.wound, rules[inventory.weapon()].wind_time), pack_descent(session, subject, builder),
      pack_scores(snapshot.scores, snapshot.side, moment, rules, builder),
      seconds_until(snapshot.respawns, moment, rules), killer.empty() ? 0 : builder.CreateString(killer));
}

}  // namespace parlor::royale
