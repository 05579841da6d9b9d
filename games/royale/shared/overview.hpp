// The whole of a match at one moment, as a replay holds it.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "royale/shared/snapshot.hpp"

namespace parlor::royale {

struct RecordedPlayer {
  std::string name;
  Vec2 position;  ///< In whole px.
  Angle aim;
  bool attacked = false;  ///< Since the last record.
  Appearance appearance;
  Life life = Life::standing;
  std::uint8_t health_percent = 0;
  int kills = 0;
  std::uint8_t scope_percent = 100;  ///< How much their scope widens their view.

  friend bool operator==(const RecordedPlayer&, const RecordedPlayer&) = default;
};

/// An index into `Overview::players`. Teammates are next to each other there.
using PlayerIndex = std::optional<std::uint16_t>;

struct RecordedEffect {
  SeenEffect seen;  ///< With no viewer, and with its damage included.
  PlayerIndex by;
  PlayerIndex on;
};

struct RecordedDowning {
  PlayerIndex attacker;
  PlayerIndex victim;
  Cause cause = Cause::weapon;
  WeaponId weapon{};
  bool knock = false;
  bool headshot = false;
};

struct Overview {
  ZoneSchedule zone;
  std::vector<RecordedPlayer> players;
  std::vector<Pile> piles;  ///< This and `bullets` are in order of key, and new keys are higher than old.
  std::vector<SeenBullet> bullets;
  std::vector<Condition> obstacles;
  std::vector<SeenCar> cars;  ///< All of them, always in one order.
  std::vector<SeenGrenade> grenades;
  std::vector<Smoke> smokes;
  std::vector<Airdrop> airdrops;
  std::vector<Alarm> alarms;
  Beacons spent_beacons = 0;
  Scoreboard scores;
  std::vector<RecordedEffect> effects;  ///< This and `downings` are since the last record.
  std::vector<RecordedDowning> downings;
};

/// What a keyframe has besides an overview: all that never changes.
struct Setting {
  Buffer match_info;
  std::vector<ObstacleUpdate>
      obstacles;  ///< Without their condition, or doors and furniture, which come first.
};

/// Whether two lists of piles, or of bullets, taken at different times have the same members.
template <class Thing>
bool same_keys(const std::vector<Thing>& one, const std::vector<Thing>& other) {
  return one.size() == other.size() && (one.empty() || one.back().key == other.back().key);
}

/// See `Game::replay_codec`. A change to the bytes that these write needs a new version, and a way to read
/// the old.
constexpr int replay_codec = 3;
constexpr int oldest_replay_codec = 2;

/// The last seconds before a death, with only the killer and the victim, in that order, and their shots.
struct KillCam {
  Tick starts{};
  std::vector<Overview> moments;  ///< One for each view tick.
};

void encode_kill_cam(const KillCam& clip, Buffer& out);
[[nodiscard]] bool decode_kill_cam(Bytes message, KillCam& clip);

void encode_keyframe(const Setting& setting, const Overview& now, Buffer& out);
void encode_change(const Overview& now, const Overview& before, Buffer& out);

/// These are safe on any bytes, but do not know the rules: an id of a weapon or an item may be past its list.
[[nodiscard]] bool decode_keyframe(Bytes record, Setting& setting, Overview& now, int codec = replay_codec);
[[nodiscard]] bool decode_change(Bytes record, const Overview& before, Overview& now,
                                 int codec = replay_codec);

}  // namespace parlor::royale
