// Builds a frame from a replay's overview of the whole match, by keeping what the camera can see.

#include <algorithm>

#include "royale/client/blend.hpp"
#include "royale/client/frame_state.hpp"
#include "royale/client/replay.hpp"

namespace parlor::royale {

namespace {

/// How far outside the view a thing may still reach into it.
constexpr float overhang = 200;

/// One moment of a replay, as one camera sees it.
class CameraView {
 public:
  CameraView(const Replay& replay, const ReplayCamera& camera)
      : replay_(replay),
        rules_(replay.level().match_info.rules),
        team_size_(static_cast<std::size_t>(replay.level().match_info.team_size)),
        players_(blend_in_order(replay.earlier().players, replay.later().players, replay.blend())),
        followed_(camera.following < players_.size() ? camera.following : std::nullopt) {
    const Map& map = replay.level().map;
    eye_ = followed_ ? players_[*followed_].position
                     : Box{{}, {map.size(), map.size()}}.nearest_to(camera.centre);
    view_ = rules_.view.size * (followed_ ? view_scale_of(players_[*followed_]) : camera.zoom_out);
  }

  /// The result refers to `piles`, which this fills.
  FrameState frame_state(std::vector<Pile>& piles) const {
    const Overview& now = replay_.earlier();
    const Terrain& terrain = replay_.level().terrain;
    std::ranges::copy_if(now.piles, std::back_inserter(piles),
                         [this](const Pile& pile) { return sees(pile.position); });
    const bool shadows = followed_ && !terrain.map().is_wall(terrain.map().tile_of(eye_));
    FrameState state{.rules = rules_,
                     .terrain = terrain,
                     .moment = static_cast<float>(replay_.moment()),
                     .eye = eye_,
                     .view = view_,
                     .shadows = shadows,
                     .zone = now.zone,
                     .piles = piles,
                     .grenades = blend_by_key(now.grenades, replay_.later().grenades, replay_.blend()),
                     .smokes = now.smokes,
                     .airdrops = now.airdrops};
    for (Key key = 0; SeenCar car : blend_in_order(now.cars, replay_.later().cars, replay_.blend())) {
      car.key = ++key;
      if (sees(car.position)) state.cars.push_back(car);
    }
    for (std::size_t i = 0; i < players_.size(); ++i) {
      const RecordedPlayer& player = players_[i];
      if (player.life == Life::dead || !sees(player.position)) continue;
      state.figures.push_back({key_of(i), player.position, player.aim, false, player.appearance});
      if (is_mate(i)) state.figures.back().appearance.mate = static_cast<std::uint8_t>(i % team_size_ + 1);
      state.open_cover_over(player.position);
    }
    for (const SeenBullet& bullet : now.bullets) state.add_bullet(bullet);
    return state;
  }

  void collect_events(const Overview& overview, FrameEvents& frame_events) const {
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

  flatbuffers::Offset<fb::Hud> pack_hud(flatbuffers::FlatBufferBuilder& builder) const {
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
      if (is_mate(i)) mates.push_back(everybody.back());
      if (player.life == Life::dead) continue;
      ++alive;
      if (!is_mate(i)) others.push_back(at);
    }
    const auto no_slots = builder.CreateVectorOfStructs(std::vector<fb::Slot>());
    const auto nothing = builder.CreateVector(std::vector<std::uint16_t>());
    const auto packed_mates = builder.CreateVector(mates);
    const auto packed_others = builder.CreateVectorOfStructs(others);
    const auto packed_everybody = builder.CreateVector(everybody);
    const Place* place = replay_.level().map.landscape().place_at(eye_);
    const auto place_name = builder.CreateString(place != nullptr ? place->name : "");
    fb::HudBuilder hud(builder);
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

 private:
  [[nodiscard]] float view_scale_of(const RecordedPlayer& player) const {
    return std::max(rules_[player.appearance.weapon].view_scale,
                    static_cast<float>(player.scope_percent) / 100);
  }
  [[nodiscard]] bool sees(Vec2 place) const {
    return Box::around(eye_, view_ / 2).grown(overhang).contains(place);
  }
  [[nodiscard]] bool is_followed(PlayerIndex one) const { return one && one == followed_; }
  [[nodiscard]] bool is_mate(std::size_t player) const {
    return followed_ && player / team_size_ == *followed_ / team_size_;
  }
  [[nodiscard]] bool is_being_revived(std::size_t player) const {
    const RecordedPlayer& patient = players_[player];
    const auto from_team = std::span(players_).subspan(player - (player % team_size_));
    const auto team = from_team.first(std::min(team_size_, from_team.size()));
    return patient.life == Life::knocked && std::ranges::any_of(team, [&](const RecordedPlayer& mate) {
             return mate.appearance.task == Task::reviving &&
                    within(mate.position, patient.position, rules_.team.revive_reach);
           });
  }
  [[nodiscard]] Key key_of(std::size_t player) const {
    return followed_ == player ? 0 : static_cast<Key>(player + 1);
  }

  const Replay& replay_;
  const Rules& rules_;
  std::size_t team_size_;
  std::vector<RecordedPlayer> players_;
  PlayerIndex followed_;
  Vec2 eye_;
  Vec2 view_;
};

}  // namespace

void Replay::write_frame(std::span<const Overview> reached, const ReplayCamera& camera,
                         flatbuffers::FlatBufferBuilder& builder) {
  const CameraView view(*this, camera);
  FrameEvents frame_events;
  for (const Overview& overview : reached) view.collect_events(overview, frame_events);
  const std::vector<Condition>& conditions = earlier().obstacles;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    if (!drawn_obstacles_.empty() && drawn_obstacles_[i] == conditions[i]) continue;
    const Obstacle& obstacle = level_->map.obstacles()[i];
    level_->terrain.set(static_cast<ObstacleId>(i), conditions[i]);
    frame_events.obstacles.push_back({obstacle.corner, obstacle.kind, conditions[i]});
  }
  drawn_obstacles_ = conditions;

  std::vector<Pile> piles;
  builder.Clear();
  finish_frame(view.frame_state(piles), frame_events, view.pack_hud(builder), builder);
}

}  // namespace parlor::royale
