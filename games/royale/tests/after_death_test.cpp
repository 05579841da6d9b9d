// Beacons, the kill-cam and the summary, and near misses.

#include <functional>

#include "royale/client/client.hpp"
#include "royale/match.hpp"
#include "royale/sim/damage.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

void finish_off(World& world, Seat victim, Seat killer) {
  while (world[victim].alive()) hurt(world, victim, 1000, {Cause::weapon, killer, weapon("rifle")});
}

Layout duo_at_beacon() { return {.teams = {{middle, {300, 300}}, {{5500, 5500}}}, .beacons = {middle}}; }

TEST(Beacons, OneCallsBackTheSquadsDeadOnceAndEverybodyIsTold) {
  TestWorld test(duo_at_beacon());
  test.run(first, doing(Verb::call));
  EXPECT_EQ(test[first].task, Task::none) << "nobody is dead";
  finish_off(test.world, second, third);
  test.run(first, doing(Verb::call));
  EXPECT_EQ(test.snapshot(third).alarms.at(0).place, middle);
  test.wait(10 * a_second);
  const Snapshot back = test.snapshot(second);
  EXPECT_FALSE(back.watching || back.result || back.self.airborne());
  EXPECT_LT(distance(back.self.position, middle), 200);
  EXPECT_EQ(back.alive, 3);

  finish_off(test.world, second, third);
  test.run(first, doing(Verb::call));
  EXPECT_EQ(test[first].task, Task::none);
}

TEST(Beacons, WalkingOffEndsTheCall) {
  TestWorld test(duo_at_beacon());
  finish_off(test.world, second, third);
  test.run(first, doing(Verb::call));
  test.run(first, walking(east), a_second);
  test.run(first, walking(-east), a_second / 2);
  test.wait(10 * a_second);
  EXPECT_EQ(test[second].life, Life::dead);
  EXPECT_EQ(test.world.spent_beacons, 0U);
}

TEST(Beacons, ABotGoesToOneForADeadTeammate) {
  Layout layout = duo_at_beacon();
  layout.beacons = {middle + Vec2{1200, 300}};
  RoyaleMatch match(build_world(layout, default_rules()), Difficulty::normal);
  finish_off(match.world(), second, third);
  for (int tick = 0; tick < 12 * a_second; ++tick) match.step();
  EXPECT_TRUE(match.world()[second].alive());
}

/// A person in the first seat, who has a teammate. `third` is their enemy.
struct Viewed {
  Viewed() {
    for (const int team : {0, 0, 1, 2})
      match.connect(match.join({.name = "Player " + std::to_string(team), .team = team}).value());
    arm(world[third].body, "rifle");
  }

  void play(int seconds, bool enemy_fires = false) {
    for (int tick = 0; tick < seconds * a_second; ++tick) {
      Buffer input;
      const Command shot = firing(-east);
      encode_commands({&shot, 1}, input);
      if (enemy_fires) ASSERT_TRUE(match.input(third, input));
      match.step();
      now += Millis(1000.0 / a_second);
      for (Buffer message; match.write_view(first, message); message.clear())
        ASSERT_NE(client.receive(message, now), Client::Received::malformed);
      if (client.session->started()) on_frame(frame());
    }
  }
  const fb::Frame& frame() { return *flatbuffers::GetRoot<fb::Frame>(client.frame(now).data()); }

  RoyaleMatch match{
      build_world({.teams = {{middle, {500, 500}}, {middle + Vec2{400, 0}}, {middle + Vec2{500, 200}}}},
                  default_rules()),
      Difficulty::normal};
  World& world = match.world();
  RoyaleClient client;
  Millis now{};
  std::function<void(const fb::Frame&)> on_frame = [](const fb::Frame&) {};
};

TEST(KillCam, ComesOnlyOnceTheTeamIsOutAndShowsOnlyTheKillerAndTheVictim) {
  Viewed game;
  game.play(8, /*enemy_fires=*/true);
  ASSERT_FALSE(game.world[first].alive());
  EXPECT_FALSE(game.client.session->kill_cam());
  finish_off(game.world, second, fourth);
  game.play(1);
  const KillCam& clip = game.client.session->kill_cam().value();
  EXPECT_EQ(clip.moments.back().players[1].life, Life::dead);
  EXPECT_TRUE(std::ranges::any_of(clip.moments, [](const Overview& one) { return !one.bullets.empty(); }));
  ASSERT_TRUE(game.frame().hud()->result()->has_kill_cam());

  game.client.kill_cam.play(true);
  const fb::Frame& frame = game.frame();
  EXPECT_EQ(frame.hud()->killer()->str(), "Player 1");
  EXPECT_EQ(frame.eye()->x(), 3400);
  EXPECT_EQ(frame.figures()->size(), 2U);
  game.play(6);
  EXPECT_EQ(game.frame().hud()->killer(), nullptr);
}

TEST(Summary, HasThePathAndTheDamageDealt) {
  TestWorld test(duel({900, 0}));
  test.run(first, walking({0, 1}), 5 * a_second);
  hurt(test.world, second, 40, {Cause::weapon, first});
  finish_off(test.world, first, second);
  const Result result = test.snapshot(first).result.value();
  EXPECT_EQ(result.damage, 40);
  EXPECT_EQ(result.path, (std::vector<TilePos>{{30, 30}, {30, 37}, {30, 44}, {30, 48}}));
}

TEST(NearMiss, AShotThatPassesCloseIsShownOnce) {
  for (const auto& [aside, expected] : {std::pair{0.0F, 0}, {70.0F, 1}, {200.0F, 0}}) {
    Viewed game;
    arm(game.world[third].body, "sniper");
    game.world[third].body.position.y += aside;
    game.play(1);
    launch(game.world, third, {}, 0);
    game.world.bullets.back().angle = Angle::of(-east);
    game.world.bullets.back().path.direction = -east;
    int misses = 0;
    game.on_frame = [&](const fb::Frame& frame) {
      for (const fb::Effect* effect : *frame.effects())
        misses += effect->kind() == fb::EffectKind::NearMiss ? 1 : 0;
    };
    game.play(1);
    EXPECT_EQ(misses, expected) << aside;
  }
}

}  // namespace
}  // namespace parlor::royale
