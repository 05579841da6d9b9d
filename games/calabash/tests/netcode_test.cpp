#include <fmt/format.h>

#include "calabash/sim/snapshot_builder.hpp"
#include "calabash/tests/staging.hpp"

namespace parlor::calabash {
namespace {

/// Nobody moves or shoots by themselves, after a first look.
const Rules& placid() {
  static const Rules rules = [] {
    Rules calm = classic();
    calm.bot_skill.fill({.reaction = 20'000, .hesitation = 20'000});
    return calm;
  }();
  return rules;
}

/// A page, on a connection that takes `delay` ticks each way, and up to `jitter` more.
class Page {
 public:
  Page(CalabashMatch& match, Ticks delay, Ticks jitter)
      : player(match, {.name = "Ada"}),
        match_(&match),
        delay_(delay),
        jitter_(jitter),
        random_(index(player.seat) + 1) {}

  /// Before the host's step.
  void deliver() {
    while (const auto message = arrived(up_)) EXPECT_TRUE(match_->input(player.seat, *message));
  }

  /// After it.
  void draw(Vec2 direction) {
    for (Buffer view; match_->write_view(player.seat, view); view.clear()) post(down_, view);
    while (auto message = arrived(down_)) receive(std::move(*message));
    if (session) shown = session->advance(now(), direction);
    for (Buffer sent; session && session->write_message(sent); sent.clear()) post(up_, sent);
    ++tick_;
  }

  [[nodiscard]] Millis now() const { return Millis(1000 * (tick_ + 0.001) / ticks_per_second); }

  Visitor player;
  std::optional<Session> session;
  std::optional<FrameState> shown;
  std::size_t bytes_received = 0;

 private:
  using Queue = std::deque<std::pair<Ticks, Buffer>>;

  void post(Queue& queue, const Buffer& message) {
    queue.emplace_back(tick_ + delay_ + random_.between(0, jitter_), message);
  }

  std::optional<Buffer> arrived(Queue& queue) const {
    if (queue.empty() || queue.front().first > tick_) return std::nullopt;
    Buffer message = std::move(queue.front().second);
    queue.pop_front();
    return message;
  }

  void receive(Buffer message) {
    bytes_received += message.size();
    message.pop_back();
    if (session) {
      EXPECT_TRUE(session->receive(message, now()));
    } else {
      session.emplace(MatchInfo::read(message).value(), now());
    }
  }

  CalabashMatch* match_;
  Ticks delay_;
  Ticks jitter_;
  Ticks tick_ = 0;
  Random random_;
  Queue up_;
  Queue down_;
};

struct Host {
  CalabashMatch duel;
};

/// One page and its host.
class Line : public Host, public Page {
 public:
  Line(const Rules& rules, Ticks delay, Ticks jitter) : Host{{rules, evenly, 3}}, Page(duel, delay, jitter) {
    player.ready(Side::calabash);
    play(4 * (delay + jitter) + 20, {});
  }

  void play(Ticks ticks, Vec2 direction) {
    for (; ticks > 0; --ticks) {
      deliver();
      duel.step();
      draw(direction);
    }
  }
};

TEST(CalabashPrediction, AStepShowsAtOnceAndTheHostAgreesDespiteJitter) {
  Line line(placid(), 4, 5);
  const TilePos start = line.duel.world()[red].cell();
  line.play(1, {1, 1});
  EXPECT_NE(line.shown->predicted->stride.to, start);
  EXPECT_EQ(line.duel.world()[red].cell(), start);

  for (const Vec2 way : {Vec2{1, 0}, Vec2{1, -1}, Vec2{0, -1}, Vec2{1, 1}, Vec2{}}) line.play(40, way);
  EXPECT_GT(line.duel.world()[red].cell().x, 5);
  EXPECT_EQ(line.shown->predicted->stride.to, line.duel.world()[red].cell());
  EXPECT_EQ(line.session->prediction().errors().count, 0);
}

TEST(CalabashPrediction, IsPutRightWhenSomebodyElseGetsThereFirst) {
  Line line(placid(), 4, 0);
  World& world = line.duel.world();
  world[red].stride = Stride::standing_in({8, 0});
  line.play(20, {});
  line.play(1, {1, 0});
  world[toad].stride = Stride::standing_in({9, 0});
  EXPECT_EQ(line.shown->predicted->stride.to, (TilePos{9, 0}));
  line.play(20, {});
  EXPECT_EQ(line.shown->predicted->stride.to, (TilePos{8, 0}));
}

TEST(CalabashPrediction, ATapDuringAStrideIsTakenAfterIt) {
  Line line(placid(), 1, 0);
  line.duel.world()[red].stride = Stride::standing_in({8, 5});
  line.play(20, {});
  line.play(1, {1, 0});
  line.session->nudge({0, 1});
  line.play(40, {});
  EXPECT_EQ(line.duel.world()[red].cell(), (TilePos{9, 6}));
}

TEST(CalabashPrediction, SwitchingSkipsTheFallenAndShowsAtOnce) {
  Line line(placid(), 4, 0);
  line.duel.world()[orange].presence = Presence::fallen;
  line.play(10, {});
  line.session->steer_next(false, line.now());
  line.session->select(toad, line.now());
  line.play(1, {});
  const Selection expected{yellow, toad};
  EXPECT_EQ(line.shown->scene.own()->selection, expected);
  line.play(10, {});
  EXPECT_EQ(line.duel.world().pilots[0].selection, expected);
}

TEST(CalabashViews, APageEndsWithExactlyWhatItsSidePerceives) {
  Line line(heroes(), 3, 4);
  for (Unit& unit : line.duel.world().units) unit.health /= 4;
  while (!line.duel.outcome()) line.play(1, {});
  line.play(30, {});
  EXPECT_EQ(Scene(line.shown->scene), Scene(build_snapshot(line.duel.world(), Side::calabash)));
}

TEST(CalabashPrediction, ADodgeAndWadingShowAtOnceAndTheHostAgrees) {
  Rules rules = heroes();
  rules.bot_skill = rules.leader_skill = placid().bot_skill;
  rules.scenario.arena.terrain[{7, 0}] = Tile::water;
  Line line(rules, 4, 3);
  line.duel.world()[red].stride = Stride::standing_in({3, 0});
  line.play(20, {});
  const auto errors = line.session->prediction().errors().count;
  line.play(1, {1, 0});
  const TilePos from = line.shown->predicted->stride.to;
  for (int twice = 0; twice < 2; ++twice) line.session->dodge({1, 0}, line.now());
  line.play(1, {});
  EXPECT_EQ(line.shown->predicted->stride.to, (from + Heading{2, 0}));
  for (const Vec2 way : {Vec2{1, 0}, Vec2{}}) line.play(40, way);
  EXPECT_GT(line.duel.world()[red].cell().x, 7);
  EXPECT_EQ(line.shown->predicted->stride.to, line.duel.world()[red].cell());
  EXPECT_EQ(line.session->prediction().errors().count, errors);
}

/// Walks toward the shrine, and now and then shoots, aims a skill or dodges.
Vec2 play_at_random(Page& page, Random& random) {
  if (!page.shown || !page.shown->predicted) return {};
  const Vec2 anywhere = random.point_in({field_middle, 4});
  if (random.chance(0.05F)) page.session->aim_at_nearest(page.now());
  page.session->point(fb::Pointing::Place, anywhere);
  if (random.chance(0.02F)) page.session->cast(both_slots[random.below(2)], page.now());
  if (random.chance(0.005F)) page.session->dodge({}, page.now());
  return random.chance(0.2F) ? anywhere - centre_of(page.shown->predicted->stride.to) : Vec2{};
}

TEST(CalabashViews, EighteenPagesPlayAMatchWith150MsOfRoundTrip) {
  CalabashMatch match(team_rules("meadow", Goal::shrine), evenly, 2);
  std::deque<Page> pages;
  // Two or three ticks each way, which is 167 ms there and back on average.
  for (std::size_t seat = 0; seat < unit_count; ++seat)
    pages.emplace_back(match, 2, 1).player.ready(both_sides[seat % 2]);
  Random random(5);
  for (int after = 0; after < 30; after += match.outcome() ? 1 : 0) {
    for (Page& page : pages) page.deliver();
    match.step();
    for (Page& page : pages) page.draw(play_at_random(page, random));
  }
  std::int64_t corrections = 0;
  for (Page& page : pages) {
    EXPECT_EQ(Scene(page.shown->scene), Scene(build_snapshot(match.world(), page.shown->scene.side)));
    EXPECT_GT(match.standing(page.player.seat).tallies.at("damage"), 0);
    corrections += page.session->prediction().errors().count;
  }
  const double seconds = in_seconds(match.world().tick);
  fmt::print("{:.0f} s; for each page, {:.0f} bytes and {:.2f} corrections a second\n", seconds,
             static_cast<double>(pages[0].bytes_received) / seconds,
             static_cast<double>(corrections) / unit_count / seconds);
}

TEST(CalabashRates, AFloodOfCommandsMovesAndShootsNoFaster) {
  CalabashMatch duel(placid(), evenly, 1);
  Visitor ada(duel, {.name = "Ada"});
  ada.ready(Side::calabash);
  duel.step();
  duel.world()[red].stride = Stride::standing_in({0, 0});
  const Ticks span = 10 * placid()[red].step;
  std::ptrdiff_t shots = 0;
  for (Ticks tick = 0; tick < span; ++tick) {
    for (int copies = 0; copies < 20; ++copies) {
      ada.send(Select{snake});
      ada.send(Step{east});
    }
    duel.step();
    shots += std::ranges::count(duel.world().events, EventKind::shot, &Event::kind);
  }
  EXPECT_EQ(duel.world()[red].cell().x, 10);
  EXPECT_EQ(shots, 3);
}

TEST(CalabashRates, AStepOfMoreThanACellIsRefused) {
  EXPECT_FALSE(decode_command(encode_command(Step{{2, 0}})));
}

}  // namespace
}  // namespace parlor::calabash
