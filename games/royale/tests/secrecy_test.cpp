// Two matches differ only in what a hidden enemy does. The viewer's bytes must be the same in both, until
// that enemy causes one of the perceivable events: a bullet or its impact in view, a shot in earshot, a knock
// or a kill.

#include "royale/match.hpp"
#include "royale/shared/shot.hpp"
#include "royale/shared/view_codec.hpp"
#include "royale/sim/damage.hpp"
#include "royale/sim/spawning.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

constexpr Seat viewer = first;
constexpr Seat enemy_seat = second;
constexpr Seat bystander = third;

struct Cover {
  const char* name;
  Layout layout;
  Circle lair;  ///< The enemy stays in here, inside the viewer's box.
  void (*prepare)(World&) = [](World&) {};
};

void light_smoke(World& world) {
  world.smokes.push_back({++world.last_key, {3500, 3000}, long_ago, Tick{9000}});
}

void keep_gliding(World& world) {
  parachute(world, world[viewer]);
  world[viewer].glide.descends = Tick{9000};
}

void kill_in_deathmatch(World& world) {
  world.goal = Goal::deathmatch;
  world.scores.ends = Tick{9000};
  hurt(world, viewer, 100, {.cause = Cause::zone});
}

std::vector<Cover> covers() {
  return {
      {"wall", {.walls = {{{34, 22}, {34, 38}}}, .obstacles = {{"crate", {40, 30}}}}, {{3800, 3000}, 220}},
      {"corner",
       {.walls = {{{34, 31}, {34, 40}}, {{34, 31}, {45, 31}}}, .obstacles = {{"rock", {40, 35}}}},
       {{3800, 3450}, 160}},
      {"two walls", {.walls = {{{33, 22}, {33, 30}}, {{36, 28}, {36, 38}}}}, {{3950, 3000}, 180}},
      {"roof", {.sites = {cottage()}}, {{3600, 3050}, 120}},
      {"beside a door that is open to the viewer",
       {.sites = {{cottage().kind, {33, 31}, 1}}},
       {{3550, 3215}, 15},
       [](World& world) { world.terrain.set(front_door, Condition::gone); }},
      {"beside a window", {.sites = {{cottage().kind, {33, 31}, 3}}}, {{3500, 3215}, 15}},
      {"behind an inner wall, past a window", {.sites = {site_of("mansion", {33, 27})}}, {{3880, 3600}, 25}},
      {"at a far window", {.sites = {{cottage().kind, {40, 28}, 3}}}, {{4150, 3050}, 25}},
      {"corn", {.obstacles = {{"corn", {37, 30}}}}, {{3700, 3000}, 70}},
      {"tent", {.obstacles = {{"tent", {37, 30}}}}, {{3700, 3000}, 90}},
      {"palm", {.obstacles = {{"palm", {37, 30}}}}, {{3700, 2920}, 12}},
      {"in the open, below a gliding viewer", {}, {{3400, 3000}, 150}, keep_gliding},
      {"from a viewer who dies and respawns",
       {.obstacles = {{"bush", {37, 30}}}},
       {{3700, 3000}, 40},
       kill_in_deathmatch},
      {"bush", {.obstacles = {{"bush", {37, 30}}}}, {{3700, 3000}, 40}},
      {"in smoke", {}, {{3500, 3000}, 150}, light_smoke},
      {"behind smoke", {}, {{3950, 3000}, 150}, light_smoke},
      {"canopy", {.obstacles = {{"tree", {37, 30}}}}, {{3700, 2910}, 20}}};
}

/// A real match, with everybody driven through the wire.
class Twin {
 public:
  Twin(const Cover& cover, const Rules& rules, std::uint64_t enemy_script)
      : match_(schedule(cover, rules), Difficulty::normal), lair_(cover.lair), enemy_script_(enemy_script) {
    for (const Seat seat : world().seats) {
      match_.join({.name = "Somebody", .team = static_cast<int>(index(seat))});
      match_.connect(seat);
      match_.note_latency(seat, std::chrono::milliseconds(150));
    }
  }

  World& world() { return match_.world(); }

  /// Plays one tick, and returns what the viewer is sent.
  Buffer tick(bool enemy_fires = false) {
    send(viewer, fidget(viewer, {middle, 40}, public_script_));
    Command open = fidget(bystander, {{2500, 3000}, 200}, public_script_);
    // The bystander's shots take keys and random numbers, as the enemy's doings do.
    open.aim = Angle::of({0, 1});
    open.firing = public_script_.chance(0.1F);
    send(bystander, open);
    send(enemy_seat, enemy_fires ? firing(middle - world()[enemy_seat].body.position) : lurk());
    match_.step();
    Buffer bytes;
    while (match_.write_view(viewer, bytes)) {
    }
    return bytes;
  }

  int moves = 0;
  int heals = 0;
  int pickups = 0;

 private:
  static World schedule(Cover cover, const Rules& rules) {
    cover.layout.teams = {{middle}, {cover.lair.centre}, {{2500, 3000}}};
    World world = build_world(cover.layout, rules);
    for (const char* id : {"medkit", "bandage", "helmet", "vest", "sniper_ammo"})
      add_pile(world, cover.lair.centre, item(id), 1);
    add_pile(world, {2700, 3200}, item("pistol"), 20);
    cover.prepare(world);
    world[enemy_seat].body.health = 20;
    arm(world[bystander].body, "shotgun");
    index_world(world);
    return world;
  }

  Command fidget(Seat seat, const Circle& range, Random& random) {
    const Vec2 at = world()[seat].body.position;
    Command command;
    command.steer(range.contains(at) ? random.angle().direction() : range.centre - at, random.angle());
    return command;
  }

  Command lurk() {
    const Body& body = world()[enemy_seat].body;
    moves += static_cast<int>(body.position != last_.position);
    heals += static_cast<int>(body.health > last_.health && last_.health > 0);
    pickups += static_cast<int>(body.inventory[item("vest")] > last_.inventory[item("vest")]);
    last_ = body;

    Command command = fidget(enemy_seat, lair_, enemy_script_);
    if (body.task != Task::none) return command;
    command.firing = enemy_script_.chance(0.1F) && lair_.radius > 100;
    const std::array actions{Action{Verb::interact},
                             Action{Verb::interact},
                             Action{Verb::emote, 2},
                             Action{Verb::ping, 0, {5, 5}},
                             doing(Verb::use, item("bandage")).action,
                             doing(Verb::use, item("medkit")).action};
    if (enemy_script_.chance(0.2F)) command.action = actions[enemy_script_.below(actions.size())];
    if (enemy_script_.chance(0.01F) && lair_.radius > 100)
      command.action = doing(Verb::drop_item, item("helmet")).action;
    return command;
  }

  void send(Seat seat, const Command& command) {
    Buffer message;
    encode_commands({&command, 1}, message);
    EXPECT_TRUE(match_.input(seat, message));
  }

  RoyaleMatch match_;
  Circle lair_;
  Random public_script_{99};
  Random enemy_script_;
  Body last_;
};

/// Whether two enemies who behave differently leave the viewer's streams identical.
bool keeps_secret(const Cover& cover, const Rules& rules, std::uint64_t seed) {
  Twin one(cover, rules, 2 * seed);
  Twin other(cover, rules, 2 * seed + 1);
  for (int tick = 0; tick < 12 * a_second; ++tick) {
    if (one.tick() != other.tick()) return false;
  }
  EXPECT_TRUE(Box::around(middle, rules.view.size / 2).contains(one.world()[enemy_seat].body.position));
  EXPECT_NE(hash_world(one.world()), hash_world(other.world()));
  EXPECT_GT(std::min({one.moves, one.heals, one.pickups}), 0) << "the enemy moves, heals and loots";
  return true;
}

TEST(Secrecy, AHiddenEnemyLeavesNoTraceInTheViewersBytes) {
  for (const Cover& cover : covers()) {
    for (std::uint64_t seed = 0; seed < 8; ++seed)
      EXPECT_TRUE(keeps_secret(cover, default_rules(), seed)) << cover.name << seed;
  }
}

TEST(Secrecy, TheSameTestFailsWithOcclusionOff) {
  Rules see_through = default_rules();
  see_through.view.occlusion = false;
  for (const Cover& cover : covers()) EXPECT_FALSE(keeps_secret(cover, see_through, 0)) << cover.name;
}

TEST(Secrecy, WhereAnEnemyChoosesToLandIsNotTold) {
  const auto told = [](TilePos landing) {
    RoyaleMatch match(build_world({.teams = {{middle}, {middle}}}, default_rules()), Difficulty::normal);
    board_plane(match.world());
    for (const int team : {0, 1}) match.connect(match.join({.team = team}).value());
    Buffer bytes;
    const Command choice{.action = {.verb = Verb::ping, .place = landing}};
    encode_commands({&choice, 1}, bytes);
    EXPECT_TRUE(match.input(enemy_seat, bytes));
    bytes.clear();
    for (; match.world()[enemy_seat].body.air == Air::aboard &&
           match.world().tick < match.world().flight.leaves - 1;
         match.step()) {
      while (match.write_view(viewer, bytes)) {
      }
    }
    EXPECT_EQ(match.world().map->tile_of(match.world()[enemy_seat].glide.landing), landing);
    return bytes;
  };
  EXPECT_EQ(told({5, 5}), told({50, 40}));
}

TEST(Secrecy, WhereAPlayerRespawnsDoesNotDependOnWhereAnybodyIs) {
  const auto respawn_with_enemy_at = [](Vec2 offset) {
    TestWorld test(duel(offset));
    kill_in_deathmatch(test.world);
    test.wait(4 * a_second);
    EXPECT_TRUE(test.world[viewer].alive());
    return test[viewer].position;
  };
  const Vec2 place = respawn_with_enemy_at({900, 0});
  EXPECT_EQ(respawn_with_enemy_at(place - middle), place);
}

TEST(Secrecy, WithNoHearingAShotShowsOnlyOnceItsBulletLeavesCover) {
  Twin shooter(covers().back(), classic_rules(), 1);
  Twin idler(covers().back(), classic_rules(), 1);
  arm(shooter.world()[enemy_seat].body, "pistol");
  const Circle canopy{{3700, 3000}, 150};
  const auto emerged = [&] {
    return std::ranges::any_of(shooter.world().bullets, [&](const Bullet& one) {
      return one.shooter == enemy_seat && !canopy.contains(one.path.origin);
    });
  };
  for (int tick = 0; tick < a_second; ++tick) {
    const bool same = shooter.tick(/*enemy_fires=*/true) == idler.tick();
    ASSERT_EQ(same, !(emerged() && shooter.world().is_view_tick()));
    if (!same) return;
  }
  FAIL() << "the bullet never showed";
}

TEST(Secrecy, AnUnseenShotTellsOnlyFromWhichEighthOfTheCompassItCame) {
  const auto told_of_shot_from = [](Vec2 lair, std::string_view gun) {
    Twin twin({"wall", {.walls = {{{33, 5}, {33, 55}}}}, {lair, 0}}, default_rules(), 1);
    if (!gun.empty()) arm(twin.world()[enemy_seat].body, gun);
    Buffer bytes = twin.tick(/*enemy_fires=*/true);
    for (int tick = 0; tick < 2; ++tick) std::ranges::copy(twin.tick(), std::back_inserter(bytes));
    return bytes;
  };
  const Buffer from_the_east = told_of_shot_from({3800, 3000}, "pistol");
  EXPECT_NE(from_the_east, told_of_shot_from({3800, 3000}, "")) << "it is heard";
  EXPECT_EQ(from_the_east, told_of_shot_from({4500, 3450}, "shotgun"));
  EXPECT_EQ(from_the_east, told_of_shot_from({4000, 2700}, "sniper"));
  EXPECT_NE(from_the_east, told_of_shot_from({3800, 3700}, "pistol"));
  EXPECT_EQ(told_of_shot_from({5000, 3000}, "pistol"), told_of_shot_from({5000, 3000}, ""))
      << "out of earshot";
}

TEST(Secrecy, AnObstacleStaysAsItWasLastSeenEvenAcrossAReconnection) {
  const Layout layout{.teams = {{{3000, 3300}}, {{500, 500}}},
                      .walls = {{{32, 31}, {32, 40}}},
                      .obstacles = {{"crate", {37, 33}}}};
  RoyaleMatch match(build_world(layout, default_rules()), Difficulty::easy);
  match.join({});
  match.join({});
  match.world().terrain.set(ObstacleId{}, Condition::gone);
  const auto told_on_connecting = [&] {
    match.connect(viewer);
    Buffer view;
    match.write_view(viewer, view);
    view.clear();
    match.write_view(viewer, view);
    ViewDecoder decoder(default_rules());
    EXPECT_TRUE(decoder.decode(Bytes(view).first(view.size() - 1)));
    return decoder.news().obstacles.at(0).condition;
  };
  EXPECT_EQ(told_on_connecting(), Condition::intact);
  match.world()[viewer].body.position = {3500, 2900};
  EXPECT_EQ(told_on_connecting(), Condition::gone);
  match.world()[viewer].body.position = {3000, 3300};
  EXPECT_EQ(told_on_connecting(), Condition::gone);
}

/// Checks a decoded view against the world, without the host's own sight code.
class Auditor {
 public:
  Auditor(const World& world, const Snapshot& told) : world_(world), told_(told), eye_(told.self.position) {}

  void everything_visible_was_sent() {
    for (const Player& player : world_.players) {
      if (!player.afoot() || player.body.position == eye_ || !in_plain_view(player.body.position)) continue;
      const auto seen =
          std::ranges::find(told_.players, as_seen(player.body.position), &SeenPlayer::position);
      ASSERT_NE(seen, told_.players.end());
      ++checked;
    }
    for (const Bullet& bullet : world_.bullets) {
      const auto same = [&](const SeenBullet& one) {
        const Vec2 by_now =
            one.position + one.direction.direction() * (speed_of_shot(one.weapon, world_.rules) *
                                                        static_cast<float>(told_.tick - one.at));
        return within(by_now, bullet.path.origin, 1);
      };
      if (in_plain_view(bullet.path.origin)) ASSERT_TRUE(std::ranges::any_of(told_.bullets, same));
    }
    for (const Effect& effect : world_.effects) {
      if (in_plain_view(effect.position))
        ASSERT_NE(std::ranges::find(told_.effects, as_seen(effect.position), &SeenEffect::position),
                  told_.effects.end());
    }
  }

  void all_visible_loot_was_sent() {
    for (const Pile& pile : world_.piles) {
      const auto same = [&](const Pile& one) {
        return one.position == pile.position && one.item == pile.item && one.count == pile.count;
      };
      if (in_plain_view(pile.position)) ASSERT_TRUE(std::ranges::any_of(told_.piles, same));
    }
  }

  int checked = 0;

 private:
  [[nodiscard]] bool in_plain_view(Vec2 place) const {
    const Ray ray{eye_, unit(place - eye_)};
    const auto roof_hides = [&](const Building& one) {
      const bool shows_inside =
          one.roof.contains(place) && within(eye_, one.roof.nearest_to(eye_), world_.rules.view.window_reach);
      return !shows_inside && !one.roof.contains(eye_) &&
             first_touch(ray, one.roof).value_or(1e9F) <= distance(eye_, place);
    };
    const auto smoke_hides = [&](const Smoke& one) {
      return passes_within(eye_, place, one.position, world_.rules.smoke.radius);
    };
    return !told_.self.airborne() && Box::around(eye_, {1200, 675}).contains(place) &&
           world_.terrain.is_clear(eye_, place) &&
           world_.terrain.canopy_over({place, 0}) == ObstacleId::none &&
           std::ranges::none_of(world_.map->buildings(), roof_hides) &&
           std::ranges::none_of(world_.smokes, smoke_hides);
  }

  const World& world_;
  const Snapshot& told_;
  Vec2 eye_;
};

TEST(Secrecy, EverythingVisibleIsSent) {
  RoyaleMatch match(create_world({.teams = 30, .map_seed = 2, .seed = 2}, default_rules()).value(),
                    Difficulty::hard);
  const World& world = match.world();
  // Bots play, and each is shadowed by a stream of its own.
  std::vector<ViewStream> streams;
  std::vector<Terrain> memories(6, world.terrain);
  std::vector<ViewDecoder> decoders(6, ViewDecoder(world.rules));
  streams.reserve(6);
  for (const Seat seat : std::span(world.seats).first(6)) streams.emplace_back(world, seat);
  ViewWorkspace workspace;
  Random slow_line(1);
  int players_checked = 0;
  for (int tick = 0; tick < 100 * a_second && !world.over(); ++tick) {
    match.step();
    for (std::size_t i = 0; i < streams.size(); ++i) {
      if (!streams[i].due(world) || slow_line.chance(0.3F)) continue;
      Buffer view;
      streams[i].write(world, memories[i], workspace, 0, view);
      ASSERT_TRUE(decoders[i].decode(view));
      Auditor auditor(world, decoders[i].snapshot());
      ASSERT_NO_FATAL_FAILURE(auditor.everything_visible_was_sent());
      ASSERT_LT(world.tick - streams[i].scenery_checked_at(), a_second / 10);
      if (streams[i].scenery_checked_at() == world.tick)
        ASSERT_NO_FATAL_FAILURE(auditor.all_visible_loot_was_sent());
      players_checked += auditor.checked;
    }
  }
  EXPECT_GT(players_checked, 1000);
}

}  // namespace
}  // namespace parlor::royale
