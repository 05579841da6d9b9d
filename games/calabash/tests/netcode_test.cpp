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

/// A page and its host, with a line between them that takes `delay` ticks each way, and up to `jitter` more.
class Line {
 public:
  Line(const Rules& rules, Ticks delay, Ticks jitter)
      : duel(rules, evenly, 3), delay_(delay), jitter_(jitter) {
    player_.ready(Side::calabash);
    play(4 * (delay + jitter) + 20, {});
  }

  void play(Ticks ticks, Vec2 direction) {
    for (; ticks > 0; --ticks, ++tick_) {
      while (const auto message = arrived(up_)) EXPECT_TRUE(duel.input(player_.seat, *message));
      duel.step();
      for (Buffer view; duel.write_view(player_.seat, view); view.clear()) post(down_, view);
      while (auto message = arrived(down_)) receive(std::move(*message));
      if (!session) continue;
      shown = session->advance(now(), direction);
      for (Buffer sent; session->write_message(sent); sent.clear()) post(up_, sent);
    }
  }

  [[nodiscard]] Millis now() const { return Millis(1000 * (tick_ + 0.001) / ticks_per_second); }

  CalabashMatch duel;
  std::optional<Session> session;
  std::optional<FrameState> shown;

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
    message.pop_back();
    if (session) {
      EXPECT_TRUE(session->receive(message, now()));
    } else {
      session.emplace(MatchInfo::read(message).value(), now());
    }
  }

  Visitor player_{duel, {.name = "Ada"}};
  Ticks delay_;
  Ticks jitter_;
  Ticks tick_ = 0;
  Random random_{1};
  Queue up_;
  Queue down_;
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
  const Camp::Selection expected{yellow, toad};
  EXPECT_EQ(line.shown->scene[Side::calabash].selection, expected);
  line.play(10, {});
  EXPECT_EQ(line.duel.world()[Side::calabash].selection, expected);
}

TEST(CalabashViews, APageEndsWithExactlyWhatItsSidePerceives) {
  Line line(heroes(), 3, 4);
  for (Unit& unit : line.duel.world().units) unit.health /= 4;
  while (!line.duel.outcome()) line.play(1, {});
  line.play(30, {});
  EXPECT_EQ(line.shown->scene, build_snapshot(line.duel.world(), Side::calabash));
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
