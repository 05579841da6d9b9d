// Roles, places, waypoints, signs and plots.

#include "voxel/tests/fixtures/worlds.hpp"
#include "voxel/tests/together.hpp"

namespace parlor::voxel {
namespace {

class SharedWorld : public Together {
 protected:
  /// The owner, a moderator and a builder.
  std::array<const Page*, 3> gather() {
    const std::array<const Page*, 3> all{&enter(1), &enter(2), &enter(3)};
    EXPECT_EQ(ask(*all[0], SetRole{all[1]->id(), WorldRole::moderator}), Refusal::none);
    return all;
  }
  Refusal place(const Page& page, BlockPos at, BlockId item) {
    return ask(page,
               BlockAction{BlockAction::Verb::place, at - BlockPos{0, 1, 0}, Side::up, false, {}, item});
  }
  static std::vector<std::string> sign_texts(const Page& page) {
    std::vector<std::string> texts;
    for (const auto* sign : *page.told(&fb::Report::signs)->all()) texts.push_back(sign->text()->str());
    return texts;
  }
  void save_and_restart() {
    run(2 * steps_a_second);
    restart();
  }

  BlockId signboard = named("sign[type=oak,face=south]");
};

TEST_F(SharedWorld, RolesPlacesHotbarsAndHomesAreKeptWithoutTheOwner) {
  const auto [ann, bob, cy] = gather();
  EXPECT_EQ(ask(*bob, SetRole{cy->id(), WorldRole::visitor}), Refusal::none);
  (*cy)->teleport(500, 0, -70);
  (*cy)->hold(sand);
  (*cy)->set_home();
  save_and_restart();

  const Page& back = enter(3);
  EXPECT_EQ(back->self().role, WorldRole::visitor);
  EXPECT_EQ(back->walker().stance.feet.block(), (BlockPos{500, 0, -70}));
  EXPECT_EQ(back->held(), sand);
  EXPECT_EQ(back->player_data().home, (BlockPos{500, 0, -70}));
  EXPECT_EQ(enter(2)->self().role, WorldRole::moderator);
  const auto& listed = *pages.back().told(&fb::Report::directory)->players();
  ASSERT_EQ(listed.size(), 3U);
  EXPECT_EQ(listed[1]->last_place()->x(), 500.5);
  EXPECT_EQ(listed[2]->role(), fb::Role::Owner);
}

TEST_F(SharedWorld, NobodyGivesOrTakesARoleAsHighAsTheirOwn) {
  const auto [ann, bob, cy] = gather();
  EXPECT_EQ(ask(*bob, SetRole{cy->id(), WorldRole::moderator}), Refusal::not_allowed);
  EXPECT_EQ(ask(*bob, SetRole{ann->id(), WorldRole::visitor}), Refusal::not_allowed);
  EXPECT_EQ(ask(*bob, SetRole{.role = WorldRole::visitor}), Refusal::not_allowed);
  EXPECT_EQ(ask(*cy, SetRole{bob->id(), WorldRole::visitor}), Refusal::not_allowed);
  EXPECT_EQ(ask(*ann, SetRole{cy->id(), WorldRole::owner}), Refusal::not_allowed);
  EXPECT_EQ(ask(*ann, SetRole{.role = WorldRole::visitor}), Refusal::none);
  EXPECT_EQ((*bob)->self().role, WorldRole::moderator);
  EXPECT_EQ((*cy)->self().role, WorldRole::visitor);
}

TEST_F(SharedWorld, OnAnotherHostTheSameProfileNumberIsSomebodyElse) {
  const RecordId first_owner = gather()[0]->id();
  disk.host = "elsewhere";
  owner_person = PersonId{7};
  save_and_restart();
  EXPECT_EQ(enter(2)->self().role, WorldRole::builder);
  EXPECT_EQ(enter(1)->self().role, WorldRole::builder);
  EXPECT_EQ(enter(7).id(), first_owner);

  owner_person = PersonId{2};
  save_and_restart();
  EXPECT_EQ(enter(7)->self().role, WorldRole::builder);
  EXPECT_EQ(enter(2)->self().role, WorldRole::owner);
}

TEST_F(SharedWorld, OnlyAPlotsHolderAndTheirGuestsChangeIt) {
  const auto [ann, bob, cy] = gather();
  EXPECT_EQ(place(*bob, {3, 0, 3}, sand), Refusal::none);
  EXPECT_EQ(ask(*cy, ClaimPlot{{{2, 0, 2}, {4, 0, 4}}}), Refusal::none);
  const RecordId plot = community().plots.begin()->first;
  EXPECT_EQ(place(*ann, {2, 3, 2}, glass), Refusal::in_plot);
  EXPECT_EQ(ask(*bob, BoxEdit{.from = {0, 0, 0}, .to = {2, 0, 2}, .block = glass}), Refusal::in_plot);
  EXPECT_EQ(bob->at({0, 0, 0}), BlockId::air);
  EXPECT_EQ(ask(*bob, UndoRedo{}), Refusal::in_plot);
  EXPECT_EQ(
      ask(*bob,
          BoxEdit{.verb = BoxEdit::Verb::move, .from = {3, 0, 3}, .to = {3, 0, 3}, .destination = {9, 0, 9}}),
      Refusal::in_plot);
  EXPECT_EQ(bob->at({3, 0, 3}), sand);
  EXPECT_EQ(ask(*bob, InviteToPlot{plot, bob->id(), true}), Refusal::not_allowed);
  EXPECT_EQ(ask(*cy, InviteToPlot{plot, bob->id(), true}), Refusal::none);
  save_and_restart();

  const Page& guest = enter(2);
  const Page& other = enter(4);
  EXPECT_EQ(place(guest, {2, 0, 2}, glass), Refusal::none);
  EXPECT_EQ(place(other, {2, 1, 2}, glass), Refusal::in_plot);
  EXPECT_EQ(ask(other, RemoveRecord{plot}), Refusal::not_allowed);
  EXPECT_EQ(ask(guest, RemoveRecord{plot}), Refusal::none);
  EXPECT_EQ(place(other, {2, 1, 2}, glass), Refusal::none);
}

TEST_F(SharedWorld, ABuildersPlotsAreFewAndSmallAndNoneOverlap) {
  const auto [ann, bob, cy] = gather();
  EXPECT_EQ(ask(*cy, ClaimPlot{{{0, 0, 0}, {128, 0, 0}}}), Refusal::plot_too_large);
  for (int z = 0; z < 4; ++z) EXPECT_EQ(ask(*cy, ClaimPlot{{{0, 0, z}, {127, 0, z}}}), Refusal::none);
  EXPECT_EQ(ask(*cy, ClaimPlot{{{0, 0, 9}, {1, 0, 9}}}), Refusal::too_many);
  EXPECT_EQ(ask(*bob, ClaimPlot{{{127, 90, 3}, {500, 90, 500}}}), Refusal::plots_overlap);
  EXPECT_EQ(ask(*bob, ClaimPlot{{{128, 90, 3}, {500, 90, 500}}}), Refusal::none);
}

TEST_F(SharedWorld, WaypointsAreEverybodysToSeeAndTheirMakersToDelete) {
  const auto [ann, bob, cy] = gather();
  (*bob)->teleport(40, 0, 50);
  EXPECT_EQ(ask(*bob, AddWaypoint{"Гора\t" + std::string(500, 'a')}), Refusal::none);
  save_and_restart();
  const Page& back = enter(3);
  const auto* waypoint = back.told(&fb::Report::directory)->waypoints()->Get(0);
  EXPECT_EQ(waypoint->name()->str(), "Гора " + std::string(55, 'a'));
  EXPECT_EQ(waypoint->at()->z(), 50);
  const RecordId id{waypoint->id()};
  EXPECT_EQ(ask(back, RemoveRecord{id}), Refusal::not_allowed);
  EXPECT_EQ(ask(enter(2), RemoveRecord{id}), Refusal::none);
  EXPECT_EQ(back.told(&fb::Report::directory)->waypoints()->size(), 0U);
}

TEST_F(SharedWorld, ASignsTextLastsComesBackWithUndoAndMovesWithIt) {
  const auto [ann, bob, cy] = gather();
  const std::vector<std::string> hello{"Hello"};
  EXPECT_EQ(ask(*ann, WriteSign{{2, 0, 2}, "Hello"}), Refusal::changed_since);
  place(*ann, {2, 0, 2}, signboard);
  EXPECT_EQ(ask(*ann, WriteSign{{2, 0, 2}, "Hello"}), Refusal::none);
  EXPECT_EQ(ask(*cy, WriteSign{{2, 0, 2}, "Rude"}), Refusal::not_allowed);
  EXPECT_EQ(sign_texts(*cy), hello);
  ask(*cy, BlockAction{BlockAction::Verb::remove, {2, 0, 2}});
  EXPECT_TRUE(sign_texts(*ann).empty());
  ask(*cy, UndoRedo{});
  EXPECT_EQ(sign_texts(*ann), hello);
  ask(*cy, BoxEdit{.verb = BoxEdit::Verb::move,
                   .from = {1, 0, 2},
                   .to = {2, 0, 2},
                   .turns = 1,
                   .destination = {7, 0, 7}});
  save_and_restart();
  const Page& back = enter(3);
  ASSERT_EQ(sign_texts(back), hello);
  EXPECT_EQ(back.told(&fb::Report::signs)->all()->Get(0)->at()->z(), 8);
}

TEST(Community, ForgetsWhoeverCameLongestAgoButNotAModerator) {
  Community community;
  const auto admit = [&](int person, WorldRole role) {
    return community.admit({.person = PersonId{person}, .role = role}, {});
  };
  const RecordId moderator = admit(0, WorldRole::moderator);
  const RecordId first = admit(1, WorldRole::builder);
  for (int person = 2; person <= static_cast<int>(Community::max_players); ++person)
    admit(person, WorldRole::builder);
  EXPECT_EQ(community.players.size(), Community::max_players);
  EXPECT_TRUE(community.players.contains(moderator));
  EXPECT_FALSE(community.players.contains(first));
}

}  // namespace
}  // namespace parlor::voxel
