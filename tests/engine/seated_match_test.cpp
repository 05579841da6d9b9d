#include "engine/seated_match.hpp"

#include <gtest/gtest.h>

namespace parlor {
namespace {

using When = StandInPolicy::When;

/// Two players and a watcher. The match info is a zero, and each later view counts its connection's views.
class CountingMatch final : public SeatedMatch<std::uint8_t> {
 public:
  explicit CountingMatch(StandInPolicy policy, const std::optional<SavedGame>& save = std::nullopt)
      : SeatedMatch({.seats = 2, .watchers = 1}, policy, save) {}

  bool input(Seat /*seat*/, Bytes /*message*/) override { return false; }
  [[nodiscard]] std::optional<Duration> next_step() const override { return Duration::zero(); }
  [[nodiscard]] bool is_playing(Seat /*seat*/) const override { return true; }
  [[nodiscard]] Standing standing(Seat /*seat*/) const override { return {}; }
  [[nodiscard]] std::optional<Outcome> outcome() const override { return std::nullopt; }
  [[nodiscard]] std::uint64_t state_hash() const override { return 0; }

 private:
  [[nodiscard]] std::uint8_t make_client(Seat /*seat*/) const override { return 0; }
  void on_step() override {}
  bool write_match_info(Seat /*seat*/, std::uint8_t& /*views*/, Buffer& out) override {
    out.push_back(0);
    return true;
  }
  bool write_update(Seat /*seat*/, std::uint8_t& views, Buffer& out) override {
    out.push_back(++views);
    return true;
  }
};

TEST(SeatedMatch, ABotStandsInAfterTheGraceAndGivesTheSeatBack) {
  CountingMatch match({When::while_absent, 2});
  EXPECT_TRUE(match.is_bot(Seat{0}));
  const Seat seat = match.join({}).value();
  match.connect(seat);
  match.step();
  match.disconnect(seat);
  match.step();
  EXPECT_FALSE(match.is_bot(seat));
  match.step();
  EXPECT_TRUE(match.is_bot(seat));
  match.connect(seat);
  EXPECT_FALSE(match.is_bot(seat));
  match.leave(seat);
  EXPECT_TRUE(match.is_bot(seat));
}

TEST(SeatedMatch, ABotThatPlaysUntilTheFirstPlayerIgnoresWatchersAndNeverReturns) {
  CountingMatch match({When::until_first_player});
  EXPECT_EQ(match.join({.role = Role::watcher}), Seat{2});
  EXPECT_FALSE(match.join({.role = Role::watcher}));
  EXPECT_TRUE(match.is_bot(Seat{0}));
  match.leave(match.join({}).value());
  EXPECT_FALSE(match.is_bot(Seat{0}));
  EXPECT_FALSE(CountingMatch({When::never}).is_bot(Seat{0}));
}

TEST(SeatedMatch, EachConnectionStartsFromTheMatchInfoWithNewState) {
  CountingMatch match({});
  const Seat seat = match.join({}).value();
  Buffer views;
  EXPECT_FALSE(match.write_view(seat, views));
  for (int connection = 0; connection < 2; ++connection) {
    match.connect(seat);
    for (int view = 0; view < 3; ++view) match.write_view(seat, views);
  }
  EXPECT_EQ(views, (Buffer{0, 1, 2, 0, 1, 2}));
}

TEST(SeatedMatch, ASavedSeatIsKeptForItsPlayerWhileAnotherIsVacant) {
  CountingMatch match({}, SavedGame{.seats = {{PersonId{7}, Seat{0}}}});
  EXPECT_EQ(match.join({.person = PersonId{8}}), Seat{1});
  EXPECT_EQ(match.join({.person = PersonId{7}}), Seat{0});
  EXPECT_FALSE(match.join({.person = PersonId{9}}));
  match.leave(Seat{0});
  match.leave(Seat{1});
  EXPECT_EQ(match.join({.person = PersonId{8}}), Seat{1});
  EXPECT_EQ(match.join({.person = PersonId{9}}), Seat{0});
}

}  // namespace
}  // namespace parlor
