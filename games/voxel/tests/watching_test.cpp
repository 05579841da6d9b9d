#include "voxel/game.hpp"
#include "voxel/tests/together.hpp"

namespace parlor::voxel {
namespace {

class Watching : public Together {
 protected:
  Page& watch(std::optional<PersonId> person = std::nullopt) {
    return enter({.name = "W", .person = person, .role = Role::watcher});
  }
};

TEST_F(Watching, EightMayWatchHoweverManyPlayersHaveComeAndGone) {
  EXPECT_EQ(make_game()->seating({}).watchers, 8);
  const int seats = default_rules().max_players;
  for (int count = 0; count < seats - 1; ++count) match->leave(match->join({}).value());
  for (int count = 0; count < seats; ++count) EXPECT_TRUE(match->is_playing(match->join({}).value()));
  for (int count = 0; count < 8; ++count)
    EXPECT_FALSE(match->is_playing(match->join({.role = Role::watcher}).value()));
  EXPECT_FALSE(match->join({.role = Role::watcher}));
  EXPECT_FALSE(match->join({}));
}

TEST_F(Watching, AWatcherSeesThePlayersAndIsNotSeen) {
  const Page& ann = enter(1);
  const Page& watcher = watch();
  ann.put({2, 0, 2}, glass);
  ann->send_edit(BoxEdit{BoxEdit::Verb::copy, {2, 0, 2}, {2, 0, 2}});
  run(4);
  EXPECT_EQ(watcher.at({2, 0, 2}), glass);
  EXPECT_EQ(watcher->others().size(), 1U);
  EXPECT_EQ(ann->status().people.size(), 1U);
  EXPECT_EQ(watcher->player_data(), PlayerData{});
  EXPECT_EQ(watcher->copies(), 0);
  const Page& bob = enter(2);
  Status seen = watcher->status();
  seen.people.back().stance = {};
  EXPECT_EQ(seen, bob->status());
}

TEST_F(Watching, EvenTheOwnerChangesNothingFromAWatchersSeat) {
  const Page& bob = enter(2);
  bob->send(Clock{1234, false});
  bob.put({2, 0, 0}, named("fence_gate[open=false,type=oak,face=east]"));
  const Page& owner = watch(PersonId{1});
  const WorldInfo info = match->world().info();
  const std::uint64_t hash = match->state_hash();

  owner.put({2, 0, 2}, glass);
  owner.fill({3, 0, 3}, {4, 1, 4}, sand);
  owner->send_edit(BlockAction{BlockAction::Verb::use, {2, 0, 0}});
  owner->send_edit(BoxEdit{BoxEdit::Verb::copy, {2, 0, 0}, {2, 0, 0}});
  owner->send_edit(UndoRedo{});
  owner->send(Clock{5, true});
  owner->send(SetRole{.role = WorldRole::visitor});
  owner->send(PlayerData{.home = {9, 9, 9}});
  owner->send(PlayerPosition{{.feet = {9, 9, 9}}, 2});
  run(4);
  EXPECT_EQ(match->state_hash(), hash);
  EXPECT_EQ(match->world().info(), info);
  EXPECT_TRUE(bob->self().builds);
  EXPECT_EQ(owner.at({2, 0, 2}), BlockId::air);
  EXPECT_EQ(owner->chunk_cache().edits_unanswered(), 0U);
  EXPECT_EQ(owner->copies(), 0);
  EXPECT_TRUE(match->standing(owner.seat).tallies.empty());
}

TEST_F(Watching, TheCameraGoesToWhoeverBuiltLastAndChunksFollowIt) {
  const Page& ann = enter(1);
  const Page& bob = enter(2);
  const Page& watcher = watch();
  ann.put({2, 0, 0}, named("fence_gate[open=false,type=oak,face=east]"));
  bob->teleport(5000, 0, 0);
  run(4);
  bob.put({5002, 0, 2}, glass);
  run(4);
  ann->send_edit(BlockAction{BlockAction::Verb::use, {2, 0, 0}});
  EXPECT_EQ(watcher->followed(), std::to_underlying(ann.seat));
  run(210);
  EXPECT_EQ(watcher->followed(), std::to_underlying(bob.seat));
  EXPECT_TRUE(watcher->has_arrived());
  EXPECT_EQ(watcher.at({5002, 0, 2}), glass);
  EXPECT_FALSE(watcher->chunk_cache().knows({}));
}

TEST_F(Watching, ALoneWatcherSeesTheSpawnAndNeitherMovesTheClockNorKeepsTheRoomActive) {
  Page& watcher = watch();
  const WorldInfo info = match->world().info();
  watcher.sends = false;
  run(30 * steps_a_second);
  EXPECT_TRUE(watcher->has_arrived());
  EXPECT_LT(length(watcher->viewpoint().eye - info.stance.feet), 8);
  EXPECT_EQ(match->world().info(), info);
  EXPECT_EQ(watcher->second_of_day(), info.clock.second);
  Buffer message;
  EXPECT_FALSE(watcher->write_message(message));
  match->disconnect(watcher.seat);
  EXPECT_FALSE(match->next_step());
}

}  // namespace
}  // namespace parlor::voxel
