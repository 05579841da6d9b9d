#include <gmock/gmock.h>

#include "net/routes.hpp"

namespace parlor {
namespace {

using testing::HasSubstr;

class OwnerRoutes : public Routes {
 protected:
  OwnerRoutes() { token = "ann"; }

  std::string number_of(const std::string& name) { return std::to_string(std::to_underlying(profile(name))); }
  json give(const std::string& id, const std::string& number) {
    return call_as_owner("PATCH", "/api/owner/documents/" + id, R"({"profile": )" + number + "}");
  }

  std::string code = open_room(/*start_at_once=*/true);
  Page& ann = enter(code, "ann");
  Page& bob = enter(code, "bob");
};

TEST_F(OwnerRoutes, TheStatusHasRoomsPlayersTicksAndDisk) {
  loop.run_for(1s);
  const json status = call_as_owner("GET", "/api/owner/status");
  EXPECT_EQ(status["rooms"][0]["members"][1]["name"], "bob");
  EXPECT_EQ(status["rooms"][0]["ticks"], 10);
  EXPECT_EQ(status["profiles"], 2);
  EXPECT_GT(status["disk_used_bytes"], 0);
}

TEST_F(OwnerRoutes, OnlyTheOwnerCanQuit) {
  EXPECT_EQ(call("POST", "/api/owner/quit")["error"], "not_owner");
  EXPECT_EQ(quits, 0);
  call_as_owner("POST", "/api/owner/quit");
  EXPECT_EQ(quits, 1);
}

TEST_F(OwnerRoutes, RemovesAPlayerForGoodAndClosesARoom) {
  const std::string room = "/api/owner/rooms/" + code;
  EXPECT_EQ(call_as_owner("DELETE", room + "/members/x")["error"], "no_member");
  call_as_owner("DELETE", room + "/members/" + std::to_string(bob.state()->you()));
  EXPECT_EQ(bob.closed, Dismissal::removed);
  EXPECT_EQ(enter(code, "bob").closed, Dismissal::removed);
  call_as_owner("DELETE", room);
  EXPECT_EQ(ann.closed, Dismissal::closed);
  EXPECT_EQ(call_as_owner("DELETE", room)["error"], "no_room");
}

TEST_F(OwnerRoutes, DeletesAProfileWithItsRoomsAndFiles) {
  loop.run_for(1s);
  const std::string id = call("POST", "/api/documents/new", R"({"game": "toy", "kind": "diary"})")["id"];
  const auto file = store->documents().file_of(store->documents().find(id).value()).path;
  const std::string path = "/api/owner/profiles/" + number_of("ann");
  EXPECT_EQ(call_as_owner("GET", path + "/documents")["documents"][0]["id"], id);
  EXPECT_EQ(call_as_owner("DELETE", path), json::object());
  EXPECT_EQ(bob.closed, Dismissal::closed);
  EXPECT_FALSE(exists(file));
  EXPECT_EQ(call("GET", "/api/profile")["error"], "unknown_profile");
  EXPECT_EQ(call_as_owner("DELETE", path)["error"], "no_profile");
  token = "bob";
  EXPECT_EQ(library().size(), 1U) << "his share of the replay stays";
}

TEST_F(OwnerRoutes, GivesADocumentAwayUnlessItsSlotIsTaken) {
  const Document save{.owner = profile("ann"), .game = "toy", .slot = "mode/map"};
  const std::string id = store->documents().add(save, Buffer{1}).id;
  EXPECT_EQ(give(id, "99")["error"], "no_profile");
  EXPECT_EQ(give(id, R"("bob")")["error"], "bad_request");
  EXPECT_EQ(give(id, number_of("bob"))["id"], id);
  const std::string twin = store->documents().add(save, Buffer{2}).id;
  EXPECT_EQ(give(twin, number_of("bob"))["error"], "name_taken");
  EXPECT_EQ(call("DELETE", "/api/documents/" + id)["error"], "not_yours");
  token = "bob";
  EXPECT_EQ(library().at(0)["id"], id);
}

TEST_F(OwnerRoutes, MetricsAreBehindATokenOfTheirOwn) {
  loop.run_for(1s);
  for (const char* wrong : {"", "Bearer ", "Bearer ann", "Bearer the key"})
    EXPECT_EQ(send({.method = "GET", .path = "/metrics", .authorization = wrong}).status,
              Status::unauthorized);
  const std::string text =
      send({.method = "GET", .path = "/metrics", .authorization = "Bearer the metrics token"}).body;
  EXPECT_THAT(text, HasSubstr("\nparlor_players{game=\"toy\"} 2\n"));
  EXPECT_THAT(text, HasSubstr("\nparlor_tick_late_seconds_bucket{game=\"toy\",le=\"0.005\"} 10\n"));
  site.metrics_token.reset();
  EXPECT_EQ(send({"GET", "/metrics"}).status, Status::not_found);
}

}  // namespace
}  // namespace parlor
