#include "royale/client/camera_view.hpp"

#include <algorithm>

#include "royale/client/blend.hpp"

namespace parlor::royale {

namespace {

/// How far outside the view a thing may still reach into it.
constexpr float overhang = 200;

}  // namespace

CameraView::CameraView(const RecordedMoment& moment, const ReplayCamera& camera)
    : moment_(moment),
      rules_(moment.match_info.rules),
      team_size_(moment.is_duel ? 1 : static_cast<std::size_t>(moment.match_info.team_size)),
      players_(blend_in_order(moment.earlier.players, moment.later.players, moment.blend)),
      followed_(camera.following < players_.size() ? camera.following : std::nullopt) {
  // Somebody who is about to respawn does not slide there.
  for (std::size_t i = 0; i < players_.size(); ++i) {
    if (players_[i].life == Life::dead) players_[i].position = moment.earlier.players[i].position;
  }
  const float size = moment.terrain.map().size();
  eye_ = followed_ ? players_[*followed_].position : Box{{}, {size, size}}.nearest_to(camera.centre);
  view_ = rules_.view.size * (followed_ ? view_scale_of(players_[*followed_]) : camera.zoom_out);
}

FrameState CameraView::frame_state(std::vector<Pile>& piles) const {
  const Overview& now = moment_.earlier;
  const Terrain& terrain = moment_.terrain;
  std::ranges::copy_if(now.piles, std::back_inserter(piles),
                       [this](const Pile& pile) { return sees(pile.position); });
  const bool shadows = followed_ && players_[*followed_].appearance.air == Air::ground &&
                       !terrain.map().is_wall(terrain.map().tile_of(eye_));
  FrameState state{.rules = rules_,
                   .terrain = terrain,
                   .moment = moment_.ticks,
                   .eye = eye_,
                   .view = view_,
                   .shadows = shadows,
                   .zone = now.zone,
                   .piles = piles,
                   .grenades = blend_by_key(now.grenades, moment_.later.grenades, moment_.blend),
                   .smokes = now.smokes,
                   .airdrops = now.airdrops,
                   .alarms = now.alarms,
                   .spent_beacons = moment_.match_info.if_beacons_count(now.spent_beacons),
                   .flight = moment_.match_info.flight};
  for (Key key = 0; SeenCar car : blend_in_order(now.cars, moment_.later.cars, moment_.blend)) {
    car.key = ++key;
    if (sees(car.position)) state.cars.push_back(car);
  }
  for (std::size_t i = 0; i < players_.size(); ++i) {
    const RecordedPlayer& player = players_[i];
    if (player.life == Life::dead || player.appearance.air == Air::aboard || !sees(player.position)) continue;
    state.figures.push_back({key_of(i), player.position, player.aim, false, player.appearance});
    state.figures.back().appearance.mate = mate_of(i);
    if (player.appearance.air == Air::ground) state.open_cover_over(player.position);
  }
  for (const SeenBullet& bullet : now.bullets) state.add_bullet(bullet);
  return state;
}

void CameraView::collect_events(const Overview& overview, FrameEvents& frame_events) const {
  for (std::size_t i = 0; i < overview.players.size(); ++i) {
    const RecordedPlayer& player = overview.players[i];
    if (player.attacked && sees(player.position))
      frame_events.attacks.push_back({key_of(i), player.position, player.aim, player.appearance.weapon});
  }
  for (auto [seen, by, on] : overview.effects) {
    seen.by_me = is_followed(by);
    seen.on_me = is_followed(on);
    if (!seen.by_me) seen.damage = 0;
    if (sees(seen.position)) frame_events.effects.push_back(seen);
  }
  for (const RecordedDowning& one : overview.downings) {
    frame_events.notices.push_back({one.attacker ? overview.players[*one.attacker].name : "",
                                    overview.players[*one.victim].name, one.cause, one.weapon, one.knock,
                                    one.headshot, is_followed(one.attacker), is_followed(one.victim)});
  }
}

flatbuffers::Offset<fb::Hud> CameraView::pack_hud(flatbuffers::FlatBufferBuilder& builder) const {
  std::vector<flatbuffers::Offset<fb::Mate>> everybody;
  std::vector<flatbuffers::Offset<fb::Mate>> mates;
  std::vector<fb::Point> others;
  int alive = 0;
  for (std::size_t i = 0; i < players_.size(); ++i) {
    const RecordedPlayer& player = players_[i];
    const fb::Point at = point_of(player.position);
    everybody.push_back(fb::CreateMateDirect(
        builder, player.name.c_str(), &at, static_cast<float>(player.health_percent) / 100,
        static_cast<fb::Life>(player.life), followed_ == i, is_being_revived(i)));
    const bool in_squad = mate_of(i) != 0 && mate_of(i) != ally;
    if (in_squad) mates.push_back(everybody.back());
    if (player.life == Life::dead) continue;
    ++alive;
    if (!in_squad) others.push_back(at);
  }
  const auto no_slots = builder.CreateVectorOfStructs(std::vector<fb::Slot>());
  const auto nothing = builder.CreateVector(std::vector<std::uint16_t>());
  const auto packed_mates = builder.CreateVector(mates);
  const auto packed_others = builder.CreateVectorOfStructs(others);
  const auto packed_everybody = builder.CreateVector(everybody);
  const Place* place = moment_.terrain.map().landscape().place_at(eye_);
  const auto place_name = builder.CreateString(place != nullptr ? place->name : "");
  const auto own_team = followed_ ? std::optional(team_of(*followed_)) : std::nullopt;
  const auto scores = pack_scores(moment_.earlier.scores, own_team, moment_.ticks, rules_, builder);
  fb::HudBuilder hud(builder);
  hud.add_scores(scores);
  hud.add_place(place_name);
  hud.add_slots(no_slots);
  hud.add_carried(nothing);
  hud.add_mates(packed_mates);
  hud.add_spotted(packed_others);
  hud.add_everybody(packed_everybody);
  hud.add_alive(alive);
  hud.add_kills(followed_ ? players_[*followed_].kills : 0);
  hud.add_watching(true);
  return hud.Finish();
}

float CameraView::view_scale_of(const RecordedPlayer& player) const {
  return std::max(rules_[player.appearance.weapon].view_scale,
                  static_cast<float>(player.scope_percent) / 100);
}

bool CameraView::sees(Vec2 place) const {
  return Box::around(eye_, view_ / 2).grown(overhang).contains(place);
}

TeamId CameraView::team_of(std::size_t player) const {
  if (moment_.match_info.goal != Goal::infection) return static_cast<TeamId>(player / team_size_);
  return players_[player].appearance.outfit == infected_outfit ? infected : survivors;
}

std::uint8_t CameraView::mate_of(std::size_t player) const {
  if (!followed_ || team_of(player) != team_of(*followed_)) return 0;
  const auto place_in_squad = [this](std::size_t one) { return one % team_size_ % max_squad_size; };
  const bool in_squad = player - place_in_squad(player) == *followed_ - place_in_squad(*followed_);
  return in_squad ? static_cast<std::uint8_t>(place_in_squad(player) + 1) : ally;
}

bool CameraView::is_being_revived(std::size_t player) const {
  const RecordedPlayer& patient = players_[player];
  const auto from_team = std::span(players_).subspan(player - (player % team_size_));
  const auto team = from_team.first(std::min(team_size_, from_team.size()));
  return patient.life == Life::knocked && std::ranges::any_of(team, [&](const RecordedPlayer& mate) {
           return mate.appearance.task == Task::reviving &&
                  within(mate.position, patient.position, rules_.team.revive_reach);
         });
}

}  // namespace parlor::royale
