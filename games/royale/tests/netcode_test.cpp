// The real client and the real match, joined by a simulated line on a simulated clock.

#include <gmock/gmock.h>

#include <deque>
#include <numeric>
#include <utility>

#include "core/sight.hpp"
#include "royale/client/client.hpp"
#include "royale/client/frame.hpp"
#include "royale/client/prompt.hpp"
#include "royale/match.hpp"
#include "royale/sim/loot.hpp"
#include "royale/sim/spawning.hpp"
#include "royale/tests/test_world.hpp"
#include "royale_generated.h"

namespace parlor::royale {
namespace {

using namespace std::chrono_literals;

constexpr Millis frame_time(1000.0 / 60);

/// Delays messages by half a round trip, give or take the jitter, and like TCP keeps their order.
class Line {
 public:
  Line(Millis round_trip, Millis jitter, std::uint64_t seed)
      : delay_(round_trip / 2), jitter_(jitter), random_(seed) {}

  void send(Buffer message, Millis now) {
    in_flight_.emplace_back(now + delay_ + jitter_ * random_.between(-1.0F, 1.0F), std::move(message));
  }

  template <class Use>
  void deliver(Millis now, Use use) {
    for (; !in_flight_.empty() && in_flight_.front().first <= now; in_flight_.pop_front())
      use(in_flight_.front().second);
  }

 private:
  Millis delay_;
  Millis jitter_;
  Random random_;
  std::deque<std::pair<Millis, Buffer>> in_flight_;
};

/// `first` plays through the line. Everybody else is a person on a perfect one.
struct Link {
  Link(World world, Millis round_trip, Millis jitter)
      : match(std::move(world), Difficulty::easy), up(round_trip, jitter, 1), down(round_trip, jitter, 2) {
    for (const Seat seat : match.world().seats) {
      match.join({.team = static_cast<int>(index(match.world()[seat].team))});
      match.connect(seat);
    }
    match.note_latency(first, std::chrono::duration_cast<Duration>(round_trip));
    run(a_second);
  }

  /// Each tick of the host is followed, part of a tick later, by a frame of the client.
  void run(int frames) {
    for (; frames > 0; --frames) {
      now += frame_time;
      up.deliver(now, [&](const Buffer& message) { EXPECT_TRUE(match.input(first, message)); });
      Buffer message;
      encode_commands({&others_command, 1}, message);
      EXPECT_TRUE(match.input(second, message));
      match.step();
      for (Buffer view; match.write_view(first, view); view.clear()) down.send(view, now);

      const Millis later = now + frame_time * 0.4;
      down.deliver(later, [&](const Buffer& view) {
        EXPECT_NE(client.receive(view, later), Client::Received::malformed);
      });
      if (!client.session) continue;
      session().advance(later, controls);
      for (Buffer out; session().write_message(out); out.clear()) up.send(out, later);
    }
  }

  Session& session() { return *client.session; }
  Body& on_host(Seat seat) { return match.world()[seat].body; }

  RoyaleMatch match;
  Line up;
  Line down;
  RoyaleClient client;
  Controls controls;
  Command others_command;
  Millis now{};
};

Link laggy(const Layout& layout, const Rules& rules = default_rules()) {
  return {build_world(layout, rules), 150ms, 15ms};
}

TEST(Netcode, OnesOwnPlayerAnswersOnTheNextFrame) {
  Link link = laggy(duel({0, 2000}));
  link.controls = {.walk = east, .aim = east, .firing = true};
  link.run(1);
  EXPECT_GT(link.session().subject().position.x, middle.x);
  EXPECT_EQ(link.session().take_frame_events().attacks.size(), 1U);
  EXPECT_EQ(link.on_host(first).position, middle);
}

TEST(Netcode, ARunNeedsNoCorrectionEvenAlongWallsAndRocks) {
  Link link(build_world({.teams = duel({0, 2000}).teams,
                         .walls = {{{25, 25}, {35, 25}}, {{35, 25}, {35, 35}}},
                         .obstacles = {{"rock", {28, 28}}, {"crate", {32, 33}}}},
                        default_rules()),
            150ms, 40ms);
  Random random(3);
  for (int turn = 0; turn < 40; ++turn) {
    link.controls.walk = random.angle().direction();
    link.run(random.between(5, 50));
  }
  link.controls = {};
  link.run(a_second);
  EXPECT_EQ(link.session().prediction().errors().count, 0);
  EXPECT_EQ(link.session().subject().position, link.on_host(first).position);
  EXPECT_NE(link.on_host(first).position, middle);
}

TEST(Netcode, LootUnderACarIsOfferedToWhoeverStandsOnIt) {
  Link link = laggy({.teams = duel({0, 2000}).teams, .cars = {middle + Vec2{0, 40}}});
  EXPECT_EQ(prompt_for(link.session()).kind, fb::Prompt::Drive);
  add_pile(link.match.world(), middle + Vec2{10, 0}, item("frag"), 1);
  link.run(a_second);
  EXPECT_EQ(prompt_for(link.session()).kind, fb::Prompt::PickUp);
}

TEST(Netcode, ADriversCarAnswersOnTheNextFrameAndNeedsNoCorrectionAmongWallsAndRivers) {
  Link link = laggy(
      {.teams = duel({0, 2000}).teams,
       .walls = {{{22, 22}, {40, 22}}, {{22, 38}, {40, 38}}, {{22, 22}, {22, 38}}, {{40, 22}, {40, 38}}},
       .obstacles = {{"rock", {28, 28}}},
       .sites = {cottage()},
       .rivers = {{{2500, 2300}, {2500, 3000}, {2600, 3700}}},
       .cars = {middle + Vec2{0, 100}}});
  link.session().act({Verb::ride});
  link.run(a_second);
  const Vec2 parked = link.session().own_car().value().position;
  const Vec2 parked_on_host = link.match.world().cars[0].chassis.position;
  const int corrections = link.session().prediction().errors().count;
  link.controls.walk = east;
  link.run(2);
  EXPECT_GT(link.session().own_car().value().position.x, parked.x);
  EXPECT_EQ(link.match.world().cars[0].chassis.position, parked_on_host);

  Random random(3);
  for (int turn = 0; turn < 40; ++turn) {
    link.controls.walk = random.angle().direction();
    link.run(random.between(5, 90));
  }
  link.controls = {};
  link.run(2 * a_second);
  EXPECT_EQ(link.session().prediction().errors().count, corrections);
  EXPECT_EQ(link.session().own_car().value().position, link.match.world().cars[0].chassis.position);
}

TEST(Netcode, ACorrectionIsSmoothed) {
  Link link = laggy(duel({0, 2000}));
  link.on_host(first).position.x += 60;
  float drawn = middle.x;
  for (int frame = 0; frame < a_second; ++frame) {
    link.run(1);
    const float now = link.session().subject().position.x;
    EXPECT_LT(now - std::exchange(drawn, now), 12);
  }
  EXPECT_NEAR(drawn, middle.x + 60, 0.5);
  EXPECT_EQ(link.session().prediction().errors().count, 1);
}

TEST(Netcode, OthersMoveSmoothlyBetweenViews) {
  Link link = laggy(duel({-1100, 200}));
  link.others_command = walking(east);
  link.run(a_second);
  float drawn = link.session().timeline().players().at(0).position.x;
  for (int frame = 0; frame < 4 * a_second; ++frame) {
    link.run(1);
    const float now = link.session().timeline().players().at(0).position.x;
    EXPECT_NEAR(now - std::exchange(drawn, now), 6, 1.5) << frame;
  }
}

TEST(Netcode, NobodyPopsInAtACorner) {
  Link link = laggy({.teams = {{{3200, 3500}}, {{4200, 3050}}}, .walls = {{{33, 30}, {33, 45}}}});
  link.controls.walk = {0, -1};
  for (int frame = 0; frame < 2 * a_second; ++frame) {
    link.run(1);
    Sight on_screen;
    on_screen.look_from(link.session().subject().position, link.session().terrain().map().wall_boxes(),
                        Box::around(middle, 3000));
    if (on_screen.sees({link.on_host(second).position, 30}))
      ASSERT_EQ(link.session().timeline().players().size(), 1U) << frame;
  }
  EXPECT_EQ(link.session().timeline().players().size(), 1U);
}

struct Tally {
  int on_screen = 0;
  int on_host = 0;
};

/// The shooter leads a target that runs to and fro 500 px away, as it is drawn.
Tally shoot_at_a_runner(const Rules& rules) {
  Link link = laggy(duel({400, -300}), rules);
  link.on_host(second).health = 100'000;
  Tally tally;
  for (int pass = 0; pass < 20; ++pass) {
    const Vec2 way{0, pass % 2 == 0 ? 1.0F : -1.0F};
    link.others_command = walking(way);
    arm(link.on_host(first), "pistol");
    for (int frame = 0; frame < 100; ++frame) {
      const Vec2 target = link.session().timeline().players().at(0).position - middle;
      link.controls = {.aim = target + way * (length(target) / 5), .firing = frame > 30 && frame < 70};
      const float health = link.on_host(second).health;
      link.run(1);
      tally.on_host += static_cast<int>(link.on_host(second).health < health);
    }
  }
  tally.on_screen = link.session().own_shots().hits();
  return tally;
}

TEST(LagCompensation, ShotsThatHitOnTheShootersScreenHitOnTheHost) {
  const Tally tally = shoot_at_a_runner(default_rules());
  EXPECT_EQ(tally.on_screen, 60);
  EXPECT_EQ(tally.on_host, 60);
}

TEST(LagCompensation, TheSameShotsMissWithItOff) {
  Rules uncompensated = default_rules();
  uncompensated.view.max_rewind = 0;
  const Tally tally = shoot_at_a_runner(uncompensated);
  EXPECT_EQ(tally.on_screen, 60);
  EXPECT_EQ(tally.on_host, 0);
}

TEST(LagCompensation, IsClampedToMeasuredLatencyAnd250Ms) {
  const auto rewind_granted = [](Duration measured) {
    RoyaleMatch match(build_world(duel({0, 2000}), default_rules()), Difficulty::easy);
    match.join({});
    match.connect(first);
    match.note_latency(first, measured);
    arm(match.world()[first].body, "sniper");
    const Command liar{.firing = true, .seen_tick = 100};
    Buffer message;
    encode_commands({&liar, 1}, message);
    EXPECT_TRUE(match.input(first, message));
    match.step();
    return match.world().bullets.at(0).rewind;
  };
  EXPECT_EQ(rewind_granted(0ms), 7);
  EXPECT_EQ(rewind_granted(50ms), 10);
  EXPECT_EQ(rewind_granted(5s), 15);
}

TEST(Netcode, SendingInputsFasterGainsNeitherSpeedNorShots) {
  RoyaleMatch match(build_world(duel({0, 2000}), default_rules()), Difficulty::easy);
  match.join({});
  match.connect(first);
  Body& cheat = match.world()[first].body;
  arm(cheat, "pistol");
  for (int tick = 0; tick < 2 * a_second; ++tick) match.step();
  Command command = walking(east);
  command.firing = true;
  Buffer flood;
  encode_commands(std::vector(max_commands_per_message, command), flood);
  for (int tick = 0; tick < 3 * a_second; ++tick) {
    ASSERT_TRUE(match.input(first, flood));
    match.step();
  }
  EXPECT_EQ(cheat.position.x - middle.x, 3 * 360);
  EXPECT_EQ(cheat.inventory[Slot::first_gun].loaded, 20 - 12);
}

/// How many commands are done at each view, when a message of two comes at each of the given ticks.
std::vector<std::uint32_t> done_at_views(int ticks, const auto& arrives) {
  CommandQueue queue;
  std::vector<Order> orders;
  std::vector<std::uint32_t> done;
  for (int tick = 1; tick <= ticks; ++tick) {
    if (arrives(tick)) queue.add(std::vector<Command>(2));
    queue.take(first, {}, tick % 2 == 0, orders);
    EXPECT_LE(std::ssize(orders), tick + 1);
    if (tick % 2 == 0) done.push_back(queue.take_done());
  }
  return done;
}

TEST(Netcode, OnASteadyLineNoCommandWaitsForTheNextView) {
  const auto done = done_at_views(400, [](int tick) { return tick % 2 == 0; });
  EXPECT_EQ(std::reduce(done.begin(), done.begin() + 10), 19U);
  EXPECT_EQ(std::reduce(done.begin(), done.end()), 400U);
  EXPECT_EQ(std::ranges::count(done, 2), 198);
}

TEST(Netcode, ABunchOfFirstCommandsIsNotLagForEver) {
  const auto done = done_at_views(400, [](int tick) { return tick < 3 || tick % 2 == 1; });
  EXPECT_EQ(std::reduce(done.begin(), done.end()), 402U);
}

TEST(Netcode, ALineThatIsOftenATickLateKeepsItsBufferAndMovesSmoothly) {
  const auto done = done_at_views(
      400, [](int tick) { return tick % 20 == 1 ? tick > 1 : tick % 2 == 0 && tick % 20 != 0; });
  EXPECT_THAT(done, testing::Each(testing::AllOf(testing::Ge(1), testing::Le(3))));
}

TEST(Netcode, LagFromALongStallDoesNotLast) {
  Link link(build_world(duel({0, 2000}), default_rules()), 20ms, 0ms);
  link.up = Line(2s, 0ms, 1);
  link.run(1);
  Line stalled(20ms, 0ms, 1);
  link.run(50);
  link.up.deliver(Millis::max(), [&](const Buffer& message) { stalled.send(message, link.now); });
  link.up = stalled;
  link.run(3 * a_second);
  EXPECT_LE(link.session().prediction().unconfirmed(), 8U);
}

TEST(Netcode, SimulatesAt60HzAndSendsAt30) {
  RoyaleMatch match(build_world(duel({0, 2000}), default_rules()), Difficulty::easy);
  EXPECT_EQ(match.next_step(), Duration(1s) / 60);
  match.join({});
  match.connect(first);
  Buffer ignored;
  while (match.write_view(first, ignored)) {
  }
  int views = 0;
  for (int tick = 0; tick < a_second; ++tick) {
    match.step();
    while (match.write_view(first, ignored)) ++views;
  }
  EXPECT_EQ(views, 30);
}

TEST(Netcode, JoiningCostsUnder5396BytesAndTheMapFollowsAheadOfTheView) {
  RoyaleMatch match(create_world({.teams = 100}, default_rules()).value(), Difficulty::easy);
  World& world = match.world();
  match.join({});
  match.connect(first);
  RoyaleClient client;
  const auto pump = [&] {
    std::size_t bytes = 0;
    for (Buffer message; match.write_view(first, message); message.clear()) {
      bytes += message.size();
      EXPECT_NE(client.receive(message, {}), Client::Received::malformed);
    }
    return bytes;
  };
  EXPECT_LT(pump(), 5396U);
  const Map& charted = client.session->terrain().map();
  EXPECT_EQ(charted.walls(), world.map->walls());
  EXPECT_TRUE(std::ranges::all_of(charted.obstacles(), &Obstacle::built_in));
  const auto loose = [](const Map& map) {
    return std::ranges::count(map.obstacles(), false, &Obstacle::built_in);
  };
  world[first].body.air = Air::ground;
  match.step();
  match.step();
  pump();
  EXPECT_LT(loose(charted), loose(*world.map) / 4);

  for (const Obstacle& landmark : world.map->obstacles().last(10)) {
    const Vec2 place = landmark.centre + Vec2{150, 0};
    world[first].body.position = place;
    match.step();
    match.step();
    pump();
    for (const Obstacle& obstacle : world.map->obstacles()) {
      if (Box::around(place, {1500, 975}).contains(obstacle.centre))
        ASSERT_NE(charted.obstacle_on(obstacle.corner), ObstacleId::none);
    }
  }
}

TEST(Netcode, EachFrameIsASoundFlatBuffer) {
  Link link = laggy(duel({300, 0}));
  arm(link.on_host(first), "shotgun");
  link.controls = {.aim = east, .firing = true};
  flatbuffers::FlatBufferBuilder builder;
  int tracers = 0;
  for (int frame = 0; frame < 4 * a_second; ++frame) {
    link.run(1);
    write_frame(link.session(), link.session().take_frame_events(), builder);
    ASSERT_TRUE(
        flatbuffers::Verifier(builder.GetBufferPointer(), builder.GetSize()).VerifyBuffer<fb::Frame>());
    tracers +=
        static_cast<int>(flatbuffers::GetRoot<fb::Frame>(builder.GetBufferPointer())->tracers()->size());
  }
  EXPECT_GT(tracers, 0);
}

TEST(Netcode, ADamagedViewIsRefusedOrHarmless) {
  RoyaleMatch match(create_world({.teams = 5, .team_size = 4}, default_rules()).value(), Difficulty::easy);
  match.join({});
  match.connect(first);
  Buffer match_info;
  Buffer view;
  match.write_view(first, match_info);
  match.write_view(first, view);
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 500; ++trial) {
    RoyaleClient client;
    client.receive(match_info, {});
    Buffer damaged = view;
    damaged[random.below(view.size() - 1)] ^= static_cast<std::uint8_t>(random.between(1, 255));
    refused += static_cast<int>(client.receive(damaged, {}) == Client::Received::malformed);
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace parlor::royale
