// Plays matches in which every seat is a client, 50 ms from the host. Each moves as a bot does; some cheat.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <deque>

#include "royale/io/rules_file.hpp"
#include "royale/match.hpp"
#include "royale/sim/spawning.hpp"

namespace parlor::royale {
namespace {

enum class Hand : std::uint8_t { easy, normal, hard, slow_page, aimbot };
constexpr std::array hand_names{"easy bot", "normal bot", "hard bot", "hard bot at 15 frames a second",
                                "aimbot"};
constexpr Ticks view_delay = 3;

class AimingClient {
 public:
  AimingClient(const World& world, Seat seat, Hand hand)
      : seat_(seat),
        hand_(hand),
        memory_(*world.map, Condition::intact),
        bot_(world.rules, *world.map, {world.goal, static_cast<int>(world.seats.size()), world.flight},
             world[seat].body.position, hand < Hand::hard ? static_cast<Difficulty>(hand) : Difficulty::hard,
             Random::stream(world.seed, "client", index(seat))) {}

  void play(RoyaleMatch& match, Vision& vision, PathFinder& paths) {
    const World& world = match.world();
    if (world.is_view_tick()) build_snapshot(world, seat_, memory_, vision, on_the_way_.emplace_back());
    if (!on_the_way_.empty() && world.tick - on_the_way_.front().tick >= view_delay) {
      before_ = std::exchange(view_, std::move(on_the_way_.front()));
      on_the_way_.pop_front();
      if (++views_ % Bot::views_per_thought == 0) bot_.think(view_, memory_, paths);
    }
    Body body = world[seat_].body;
    body.aim = wanted_aim_;
    Command command = bot_.act(body, world.tick);
    command.seen_tick = static_cast<std::uint8_t>(since_start(view_.tick));
    if (hand_ == Hand::aimbot) lock_on(body, world.rules, command);
    wanted_aim_ = command.aim;
    if (hand_ != Hand::slow_page || since_start(world.tick) % 4 == 0) shown_aim_ = command.aim;
    command.aim = shown_aim_;
    Buffer message;
    encode_commands(std::array{command}, message);
    EXPECT_TRUE(match.input(seat_, message));
  }

 private:
  /// Fires at the nearest enemy's head as soon as a view has them, and leads the shot.
  void lock_on(const Body& body, const Rules& rules, Command& command) const {
    const auto how_far = [&](const SeenPlayer& one) { return distance(one.position, body.position); };
    const auto target = std::ranges::min_element(view_.players, {}, how_far);
    if (target == view_.players.end() || rules[body.inventory.weapon()].kind != WeaponKind::gun) return;
    const auto earlier = std::ranges::find(before_.players, target->key, &SeenPlayer::key);
    const Vec2 velocity =
        earlier == before_.players.end()
            ? Vec2{}
            : (target->position - earlier->position) / static_cast<float>(view_.tick - before_.tick);
    const Vec2 led = target->position + velocity * (how_far(*target) / rules.per_tick(rules.bullet_speed));
    command.aim = Angle::of(led - body.position).rounded_to(Command::aim_bits);
    command.firing = true;
  }

  Seat seat_;
  Hand hand_;
  Terrain memory_;
  Bot bot_;
  std::deque<Snapshot> on_the_way_;
  Snapshot view_;
  Snapshot before_;
  std::size_t views_ = 0;
  Angle wanted_aim_;
  Angle shown_aim_;
};

struct HandTally {
  int players = 0;
  int flagged = 0;
  int killers = 0;  ///< Those with three kills or more.
  int killers_flagged = 0;
  AimCounts sums;
};

void play_monitored(std::uint64_t seed, int players, std::array<HandTally, hand_names.size()>& tallies) {
  RoyaleMatch match(create_world({players, 1, seed, seed}, default_rules()).value(), Difficulty::normal);
  match.monitor_aim();
  const World& world = match.world();
  // One in ten cheats.
  const auto hand_of = [](Seat seat) {
    return index(seat) % 10 == 0 ? Hand::aimbot : static_cast<Hand>(index(seat) % 4);
  };
  std::vector<AimingClient> clients;
  for (const Seat seat : world.seats) {
    match.connect(match.join({.name = "Client", .team = static_cast<int>(seat)}).value());
    match.note_latency(seat, std::chrono::milliseconds(50));
    clients.emplace_back(world, seat, hand_of(seat));
  }
  Vision vision;
  PathFinder paths(world.map->walls().width(), world.map->walls().height());
  Buffer view;
  while (!match.outcome()) {
    match.step();
    for (const Seat seat : world.seats) {
      if (!world[seat].alive()) continue;
      for (view.clear(); match.write_view(seat, view);) continue;
      clients[index(seat)].play(match, vision, paths);
    }
  }
  for (const Seat seat : world.seats) {
    HandTally& tally = tallies[index(hand_of(seat))];
    const int flagged = match.suspicions(seat).empty() ? 0 : 1;
    const int is_killer = world[seat].kills >= 3 ? 1 : 0;
    ++tally.players;
    tally.flagged += flagged;
    tally.killers += is_killer;
    tally.killers_flagged += flagged * is_killer;
    for (const auto share : {&AimCounts::turn_speed, &AimCounts::reaction, &AimCounts::accuracy}) {
      (tally.sums.*share).count += (match.aim_counts(seat).*share).count;
      (tally.sums.*share).out_of += (match.aim_counts(seat).*share).out_of;
    }
  }
}

void expect_only_cheats_flagged(int matches, int players) {
  std::array<HandTally, hand_names.size()> tallies;
  // The thresholds were chosen on seeds 1 to 10.
  for (int match = 0; match < matches; ++match) play_monitored(101 + match, players, tallies);
  for (std::size_t hand = 0; hand < tallies.size(); ++hand) {
    const auto& [count, flagged, killers, killers_flagged, sums] = tallies[hand];
    const std::string figures = fmt::format(
        "{}: {} of {} flagged, and {} of {} with three kills; turns {}/{}, reactions {}/{}, accuracy {}/{}",
        hand_names[hand], flagged, count, killers_flagged, killers, sums.turn_speed.count,
        sums.turn_speed.out_of, sums.reaction.count, sums.reaction.out_of, sums.accuracy.count,
        sums.accuracy.out_of);
    if (matches > 1) fmt::print("{}\n", figures);
    if (hand == index(Hand::aimbot)) {
      EXPECT_GT(flagged, 0) << figures;
      EXPECT_GE(10 * killers_flagged, 9 * killers) << figures;
    } else {
      EXPECT_EQ(flagged, 0) << figures;
    }
  }
}

TEST(AimMonitor, FlagsACheatingClientAndNoBot) { expect_only_cheats_flagged(1, 20); }
TEST(LongAimMonitor, FlagsCheatingClientsAndNoBotInASeason) { expect_only_cheats_flagged(10, 100); }

}  // namespace
}  // namespace parlor::royale
