#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <set>

#include "royale/client/replay.hpp"
#include "royale/io/rules_file.hpp"
#include "royale/match.hpp"
#include "royale/sim/spawning.hpp"
#include "store/replay_file.hpp"

namespace parlor::royale {
namespace {

std::uint64_t hash_of(const Overview& now) {
  StateHash hash;
  hash.add(now.zone.to.centre, now.zone.to.radius, now.zone.starts);
  for (const RecordedPlayer& one : now.players) {
    hash.add(one.position, one.aim.units, one.appearance.weapon, one.appearance.helmet > 0, one.life,
             one.health_percent, one.kills);
    for (const char letter : one.name) hash.add(letter);
  }
  for (const Pile& one : now.piles) hash.add(one.key, one.position, one.item, one.count);
  for (const SeenBullet& one : now.bullets) hash.add(one.key, one.position, one.at, one.direction.units);
  for (const Condition one : now.obstacles) hash.add(one);
  return hash.value();
}

/// What a replay must get right of the world.
std::uint64_t gist(const auto& players, auto position_of, std::span<const Pile> piles, std::size_t bullets,
                   std::span<const Condition> obstacles) {
  StateHash hash;
  for (const auto& one : players) hash.add(as_seen(position_of(one)), one.kills);
  for (const Pile& one : piles) hash.add(one.key, one.position, one.item, one.count);
  for (const Condition one : obstacles) hash.add(one);
  hash.add(bullets);
  return hash.value();
}

/// A match of bots, recorded.
struct Recorded {
  Recorded(int teams, int team_size, int seconds, Goal goal = Goal::survive)
      : match(create_world({teams, team_size, 1, 1, goal}, default_rules()).value(), std::nullopt) {
    const World& world = match.world();
    Segmenter segmenter(match.recorder());
    for (;; match.step()) {
      if (auto segment = segmenter.follow()) segments.push_back(std::move(*segment));
      truth[since_start(world.tick)] = gist(
          world.players, [](const Player& one) { return one.body.position; }, world.piles,
          world.bullets.size(), world.terrain.conditions());
      if (match.outcome() || since_start(world.tick) == 60 * seconds) break;
    }
    if (auto last = segmenter.finish()) segments.push_back(std::move(*last));
  }

  RoyaleMatch match;
  std::vector<Segment> segments;
  std::map<int, std::uint64_t> truth;
};

Recorded& duos() {
  static Recorded recorded(10, 2, 110);
  return recorded;
}

TEST(Replay, PlayingShowsTheMatchAndSeekingToATickGivesTheSameStateAsPlayingToIt) {
  Replay played;
  std::map<int, std::uint64_t> states;
  std::size_t downings = 0;
  for (const Segment& segment : duos().segments) {
    ASSERT_TRUE(played.open(segment.records));
    for (int tick = segment.first_tick; tick <= segment.last_tick; tick += 2) {
      const auto reached = played.seek(tick, false).value();
      for (const Overview& one : reached) downings += one.downings.size();
      const Overview& now = played.earlier();
      ASSERT_EQ(gist(
                    now.players, [](const RecordedPlayer& one) { return one.position; }, now.piles,
                    now.bullets.size(), now.obstacles),
                duos().truth.at(tick))
          << tick;
      ASSERT_EQ(states.try_emplace(tick, hash_of(now)).first->second, hash_of(now))
          << "a keyframe differs at " << tick;
    }
  }
  EXPECT_GT(downings, 0U);
  EXPECT_EQ(downings, duos().match.world().downings.size());

  Random random(1);
  Replay sought;
  for (int trial = 0; trial < 30; ++trial) {
    const Segment& segment = duos().segments[random.below(duos().segments.size())];
    ASSERT_TRUE(sought.open(segment.records));
    for (int jump = 0; jump < 3; ++jump) {
      const int tick = random.between(segment.first_tick, segment.last_tick);
      ASSERT_TRUE(sought.seek(tick, true));
      ASSERT_EQ(hash_of(sought.earlier()), states.at(tick - tick % 2)) << tick;
    }
  }
}

TEST(Replay, EveryGoalIsRecordedWithItsScores) {
  for (const Goal goal : {Goal::deathmatch, Goal::gun_game, Goal::hill, Goal::infection, Goal::war}) {
    Recorded recorded(goal == Goal::war ? 2 : 10, goal == Goal::war ? 5 : 1, 30, goal);
    Replay played;
    ASSERT_TRUE(played.open(recorded.segments.back().records));
    const auto reached = played.seek(1e9, false).value();
    EXPECT_EQ(played.earlier().scores, recorded.match.world().scores);
    flatbuffers::FlatBufferBuilder builder;
    played.write_frame(reached, {.following = 0}, builder);
    const fb::Hud& hud = *flatbuffers::GetRoot<fb::Frame>(builder.GetBufferPointer())->hud();
    EXPECT_EQ(hud.scores()->teams()->size(), recorded.match.world().teams.size());
  }
}

TEST(Replay, EachDeathIsMarked) {
  const World& world = duos().match.world();
  std::vector<std::string> marked;
  std::vector<std::string> dead;
  for (const Segment& segment : duos().segments) {
    for (const Mark& mark : segment.marks) marked.push_back(mark.victim);
  }
  for (const Downing& downing : world.downings) {
    if (!downing.knock) dead.push_back(world[downing.victim].name);
  }
  EXPECT_FALSE(dead.empty());
  EXPECT_EQ(marked, dead);
}

TEST(Replay, ADamagedSegmentIsRefusedOrDrawnSafely) {
  Random random(2);
  int refused = 0;
  for (int trial = 0; trial < 300; ++trial) {
    Buffer damaged = duos().segments.back().records;
    damaged[random.below(trial % 2 == 0 ? 2000 : damaged.size())] = static_cast<std::uint8_t>(random.next());
    Replay playback;
    const auto reached = playback.open(damaged) ? playback.seek(1e9, false) : std::nullopt;
    refused += reached ? 0 : 1;
    flatbuffers::FlatBufferBuilder builder;
    if (reached) playback.write_frame(*reached, {.following = PlayerIndex(trial % 30)}, builder);
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, 300);
}

/// Plays a file to its end, and calls `see` with every moment of it.
void play_fixture(int codec, std::size_t deaths, auto see) {
  std::ifstream file("games/royale/tests/fixtures/codec-" + std::to_string(codec) + ".replay",
                     std::ios::binary);
  const ReplayIndex index = read_replay_index(file, CheckDepth::contents).value();
  Replay playback;
  playback.set_codec(codec);
  for (const auto& segment : index.segments) {
    ASSERT_TRUE(playback.open(read_replay_segment(file, segment).value()));
    const auto reached = playback.seek(segment.last_tick, false).value();
    for (const Overview& one : reached) see(one);
    flatbuffers::FlatBufferBuilder builder;
    playback.write_frame(reached, {.following = 0}, builder);
  }
  const Overview& end = playback.earlier();
  const auto survivor = std::ranges::find(end.players, Life::standing, &RecordedPlayer::life);
  EXPECT_EQ(
      end.scores.teams.empty() ? survivor->name : std::ranges::max(end.scores.teams, {}, &Score::points).name,
      index.outcome->winner);
  EXPECT_EQ(index.marks.size(), deaths);
}

TEST(Replay, AFileOfCodec2PlaysToItsEndWithCarsGrenadesSmokeAndAirdrops) {
  StateHash hash;
  std::set<std::string> seen;
  play_fixture(2, 7, [&](const Overview& now) {
    hash.add(hash_of(now), now.effects.size());
    for (const SeenCar& one : now.cars) hash.add(one.position, one.heading.units);
    for (const SeenGrenade& one : now.grenades) hash.add(one.position, one.weapon);
    for (const Smoke& one : now.smokes) hash.add(one.position, one.clears);
    for (const Airdrop& one : now.airdrops) hash.add(one.place, one.lands);
    for (const RecordedPlayer& one : now.players)
      seen.insert(one.appearance.seat == CarSeat::driver ? "driver" : "walker");
    if (!now.grenades.empty()) seen.insert("grenade");
    if (!now.smokes.empty()) seen.insert("smoke");
    if (!now.airdrops.empty()) seen.insert("airdrop");
  });
  EXPECT_EQ(seen, (std::set<std::string>{"airdrop", "driver", "grenade", "smoke", "walker"}));
  EXPECT_EQ(hash.value(), 1410415933467694520U) << "it no longer plays as it did when it was written";
}

TEST(Replay, AFileOfCodec3PlaysToItsEndWithAFlightGearAndScores) {
  StateHash hash;
  std::set<std::string> seen;
  play_fixture(3, 3, [&](const Overview& now) {
    hash.add(hash_of(now), now.effects.size(), now.spent_beacons);
    for (const SeenCar& one : now.cars) hash.add(one.position, one.state);
    for (const Score& one : now.scores.teams) hash.add(one.points);
    for (const RecordedPlayer& one : now.players) {
      hash.add(one.appearance.air, one.appearance.vest, one.appearance.backpack);
      if (one.appearance.air == Air::gliding) seen.insert("glider");
      if (one.appearance.backpack > 0) seen.insert("backpack");
    }
    if (!now.scores.teams.empty()) seen.insert("scores");
  });
  EXPECT_EQ(seen, (std::set<std::string>{"backpack", "glider", "scores"}));
  EXPECT_EQ(hash.value(), 3704534177771464834U) << "it no longer plays as it did when it was written";
}

TEST(LongReplay, AHundredPlayersTakeUnderTwoMegabytesInTheirBusiestMinute) {
  std::size_t bytes = 0;
  const Recorded recorded(100, 1, 90);
  for (const Segment& segment : recorded.segments)
    bytes += segment.first_tick >= 30 * 60 ? replay_segment(segment).size() : 0;
  std::printf("the first minute on the ground of a replay of 100 takes %zu bytes\n", bytes);
  EXPECT_LT(bytes, 2'000'000U);
}

}  // namespace
}  // namespace parlor::royale
