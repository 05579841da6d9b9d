// What there is to draw, whether it comes from a live match or from a replay.

#pragma once

#include <span>
#include <vector>

#include "royale/shared/snapshot.hpp"
#include "royale_generated.h"

namespace parlor::royale {

inline fb::Point point_of(Vec2 point) { return {point.x, point.y}; }

struct Attack {
  Key by = 0;  ///< Zero for the player whose view it is.
  Vec2 position;
  Angle aim;
  WeaponId weapon{};
};

/// What has happened since the last frame was drawn.
struct FrameEvents {
  std::vector<Attack> attacks;
  std::vector<SeenEffect> effects;
  std::vector<ObstacleUpdate> obstacles;
  std::vector<Notice> notices;
  Bearings heard = 0;
};

struct Tracer {
  Ray path;
  float flown = 0;
  Angle angle;
  WeaponId weapon{};
};

struct FrameState {
  const Rules& rules;
  const Terrain& terrain;
  float moment = 0;
  Vec2 eye;
  Vec2 view;
  bool shadows = true;
  ZoneSchedule zone;
  std::vector<SeenPlayer> figures;  ///< The player whose view it is has key zero.
  std::span<const Pile> piles;
  std::vector<SeenGrenade> grenades;
  std::span<const Smoke> smokes;
  std::span<const Airdrop> airdrops;
  std::span<const Alarm> alarms;
  std::optional<Beacons> spent_beacons;  ///< Nothing if beacons are of no use in this match.
  Flight flight;
  std::vector<SeenCar> cars;
  std::vector<Tracer> tracers;
  std::vector<ObstacleId> open_canopies;
  std::vector<BuildingId> open_roofs;

  /// Adds a tracer where the bullet has flown to by now, unless something has stopped it.
  void add_bullet(const SeenBullet& bullet);
  /// Lets whoever is there be seen through the tree, bush or roof above them.
  void open_cover_over(Vec2 place);
};

flatbuffers::Offset<fb::Scoreboard> pack_scores(const Scoreboard& scores, std::optional<TeamId> own,
                                                float moment, const Rules& rules,
                                                flatbuffers::FlatBufferBuilder& builder);

/// Finishes a builder that holds the HUD, as an `fb::Frame`.
void finish_frame(const FrameState& state, const FrameEvents& frame_events, flatbuffers::Offset<fb::Hud> hud,
                  flatbuffers::FlatBufferBuilder& builder);

}  // namespace parlor::royale
