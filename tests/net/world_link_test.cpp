#include "net/restartable_host.hpp"
#include "voxel/game.hpp"

namespace parlor {
namespace {

class WorldLinkTest : public testing::Test {
 protected:
  WorldLinkTest() {
    host.add_game(voxel::make_game());
    host.start();
    world = host.call("ann", "POST", "documents/new", R"({"game": "voxel", "kind": "world", "land": "flat"})")
                .at("id");
  }

  json link(const char* method, const std::string& person = "ann") {
    return host.call(person, method, "documents/" + world + "/link");
  }
  json follow(const std::string& person, const std::string& code) {
    return host.call(person, "POST", "links/" + code);
  }
  void leave_and_close() {
    for (Tab& tab : host.tabs) {
      if (tab.is_open()) host.close(tab);
    }
    host.wait(limits::seat_held + limits::empty_room_kept + 10s);
    EXPECT_TRUE(host.nodes().rooms().empty());
  }

  RestartableHost host;
  std::string world;
};

TEST_F(WorldLinkTest, OpensTheWorldWithoutItsOwnerAfterItsRoomHasClosedAndAfterACrash) {
  EXPECT_EQ(link("GET")["link"], nullptr);
  const std::string code = link("POST").at("link");
  for (const char* method : {"GET", "POST", "DELETE"}) EXPECT_EQ(link(method, "bob")["error"], "not_yours");
  const Tab& bob = host.enter("bob", follow("bob", code));
  EXPECT_EQ(bob.phase(), shell::Phase::Playing);
  EXPECT_FALSE(bob.me().leader());
  EXPECT_EQ(bob.page.state()->world_file()->str(), "");
  EXPECT_EQ(follow("cy", code)["code"], bob.code);
  EXPECT_EQ(host.make_room("ann", {{"game", "voxel"}})["code"], bob.code);

  leave_and_close();
  EXPECT_EQ(host.enter("bob", follow("bob", code)).phase(), shell::Phase::Playing);
  host.kill();
  host.start();
  EXPECT_EQ(link("GET")["link"], code);
  EXPECT_EQ(host.enter("cy", follow("cy", code)).phase(), shell::Phase::Playing);
}

TEST_F(WorldLinkTest, EndsWhenItIsRenewedOrShutOrItsWorldIsDeletedAndNoCopyHasIt) {
  const std::string first = link("POST").at("link");
  const std::string second = link("POST").at("link");
  EXPECT_EQ(follow("bob", first)["error"], "no_room");
  EXPECT_EQ(link("DELETE")["link"], nullptr);
  EXPECT_EQ(follow("bob", second)["error"], "no_room");

  const std::string third = link("POST").at("link");
  const std::string copy =
      host.call("ann", "POST", "documents/" + world + "/copy", R"({"name": "Copy"})").at("id");
  EXPECT_EQ(host.call("ann", "GET", "documents/" + copy + "/link")["link"], nullptr);
  host.call("ann", "DELETE", "documents/" + world);
  EXPECT_EQ(follow("bob", third)["error"], "no_room");
}

TEST_F(WorldLinkTest, WhoeverWasRemovedStaysOutOfTheNextRoom) {
  const std::string code = link("POST").at("link");
  Tab& ann = host.enter("ann", follow("ann", code));
  const Tab& bob = host.enter("bob", follow("bob", code));
  host.ask(ann, shell::CreateRemove, bob.me().id());
  leave_and_close();
  EXPECT_EQ(follow("bob", code)["error"], "turned_away");
  EXPECT_EQ(host.enter("bob", follow("cy", code)).page.closed, Dismissal::removed);
}

}  // namespace
}  // namespace parlor
