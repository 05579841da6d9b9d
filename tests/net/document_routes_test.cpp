#include <gmock/gmock.h>

#include "core/segment.hpp"
#include "net/routes.hpp"
#include "store/sample_replay.hpp"

namespace parlor {
namespace {

using testing::HasSubstr;

class DocumentRoutes : public Routes {
 protected:
  DocumentRoutes() { profile(token = "ann"); }
};

TEST_F(DocumentRoutes, AMatchCannotBeFetchedUntilItEndsAndIsThenInEachPlayersLibrary) {
  const std::string code = open_room(/*start_at_once=*/true);
  const Page& ann = enter(code, "ann");
  enter(code, "bob");
  loop.run_for(10s);
  EXPECT_EQ(library().size(), 0U);
  EXPECT_EQ(ann.state()->replay()->str(), "");

  toy.outcome = Outcome{101, "ann"};
  loop.run_for(100ms);
  const std::string id = ann.state()->replay()->str();
  EXPECT_EQ(library().at(0)["id"], id);
  const json index = call("GET", "/api/replays/" + id);
  EXPECT_EQ(index["winner"], "ann");
  EXPECT_EQ(index["complete"], true);
  EXPECT_EQ(index["segments"],
            json::parse(R"([{"first":0,"last":40},{"first":40,"last":80},{"first":80,"last":101}])"));
  EXPECT_EQ(index["marks"], json::parse(R"([{"tick":50,"victim":"bob","by":"ann"}])"));

  const std::string segment = send({"GET", "/api/replays/" + id + "/1"}).body;
  const auto records = split_segment(bytes_of(segment)).value();
  EXPECT_EQ(text_of(records.front().content), "keyframe");
  EXPECT_EQ(records.back().tick, 80);
  for (const char* none : {"/3", "/-1", "/x"})
    EXPECT_EQ(call("GET", "/api/replays/" + id + none)["error"], "no_document");

  token = "bob";
  EXPECT_EQ(library().size(), 1U);
  EXPECT_NE(library().at(0)["id"], id);
}

TEST_F(DocumentRoutes, AMatchThatEverybodyLeavesIsKeptAsCutShort) {
  Page& ann = enter(open_room(/*start_at_once=*/true), "ann");
  loop.run_for(3s);
  ann.ask(shell::CreateLeave);
  const json facts = library().at(0)["facts"];
  EXPECT_EQ(facts["complete"], false);
  EXPECT_EQ(facts["ticks"], 30);
}

TEST_F(DocumentRoutes, AnUploadIsCheckedAndComesBackTheSame) {
  const std::string file(text_of(sample_replay(2, Outcome{80})));
  const std::string id = upload("kind=replay", file)["id"];
  const Response download = send({"GET", "/api/documents/" + id + "/content"});
  EXPECT_EQ(download.body, file);
  EXPECT_EQ(download.file_name, "toy-" + id.substr(0, 6) + ".replay");

  EXPECT_EQ(upload("kind=replay", "?")["message"], "it is not a replay");
  EXPECT_EQ(upload("kind=replay", "hello")["message"], "it is a note; open it on the page of Toy");
  EXPECT_EQ(upload("game=toy&kind=note", "<b>Hi</b>")["name"], "<b>Hi</b>");
  EXPECT_THAT(upload("game=toy&kind=note", std::string(2000, '?'))["message"].get<std::string>(),
              HasSubstr("at most 1 kB"));
  EXPECT_EQ(upload("game=toy&kind=map", "x")["error"], "bad_request");
  EXPECT_EQ(library().size(), 2U);
  EXPECT_EQ(call("GET", "/api/replays/" + library()[0]["id"].get<std::string>())["error"], "bad_file");
}

TEST_F(DocumentRoutes, OnlyItsProfileOrTheOwnerChangesADocument) {
  const std::string path = "/api/documents/" + upload("game=toy&kind=note", "Mine")["id"].get<std::string>();
  EXPECT_EQ(call("PATCH", path, R"({"name": " Лиса "})")["name"], "Лиса");
  EXPECT_EQ(call("PATCH", path, R"({"name": ""})")["error"], "bad_title");
  EXPECT_EQ(call("PATCH", path, R"({"kept": false})")["kept"], true);

  profile(token = "bob");
  EXPECT_EQ(call("GET", path)["name"], "Лиса");
  EXPECT_EQ(call("PATCH", path, R"({"name": "Bob's"})")["error"], "not_yours");
  EXPECT_EQ(call("DELETE", path)["error"], "not_yours");
  EXPECT_EQ(
      send({.method = "DELETE", .path = path, .authorization = "Bearer bob", .owner_key = "the key"}).status,
      Status::ok);
  EXPECT_EQ(call("GET", path)["error"], "no_document");
}

TEST_F(DocumentRoutes, ARoomCanBeMadeWithAnybodysDocument) {
  const std::string id = upload("game=toy&kind=note", "A map")["id"];
  profile(token = "bob");
  const auto room_with = [&](const std::string& document) {
    return call("POST", "/api/rooms", json{{"game", "toy"}, {"start", true}, {"document", document}}.dump());
  };
  enter(room_with(id)["code"], "bob");
  EXPECT_EQ(text_of(toy.document), "A map");
  EXPECT_EQ(room_with("nothing")["error"], "no_document");
}

TEST_F(DocumentRoutes, AGameWithAHomeOpensTheLatestOrMakesOneAndHasOneRoomInEach) {
  toy.has_world_file = true;
  const auto room_in = [&](const std::string& id) {
    return call("POST", "/api/rooms", json{{"game", "toy"}, {"document", id}}.dump());
  };
  const std::string code = room_in("")["code"];
  const std::string first = library().at(0)["id"];
  const std::string second =
      call("POST", "/api/documents/new", R"({"game": "toy", "kind": "diary", "name": "Second"})")["id"];
  EXPECT_NE(room_in(second)["code"], code);
  EXPECT_EQ(room_in(first)["code"], code);
  EXPECT_EQ(room_in("")["code"], code);

  const Page& bob = enter(code, "bob");
  EXPECT_EQ(bob.state()->phase(), shell::Phase::Playing);
  EXPECT_EQ(bob.state()->world_file()->str(), "");
  EXPECT_EQ(enter(code, "ann").state()->world_file()->str(), first);
  token = "bob";
  EXPECT_EQ(room_in(first)["error"], "no_document");
  EXPECT_EQ(call("DELETE", "/api/documents/" + first)["error"], "not_yours");
  EXPECT_FALSE(bob.closed);

  token = "ann";
  call("DELETE", "/api/documents/" + first);
  EXPECT_EQ(bob.closed, Dismissal::no_room);
  EXPECT_TRUE(toy.shut_down);
}

TEST_F(DocumentRoutes, PlayOpensTheWorldLastPlayedAndNotOneThatIsNewer) {
  toy.has_world_file = true;
  const auto create = [&]() -> std::string {
    return call("POST", "/api/documents/new", R"({"game": "toy", "kind": "diary", "name": "A"})")["id"];
  };
  const auto play = [&](const std::string& id) -> std::string {
    const json room = call("POST", "/api/rooms", json{{"game", "toy"}, {"document", id}}.dump());
    return enter(room["code"], "ann").state()->world_file()->str();
  };
  const std::string older = create();
  const std::string newer = create();
  EXPECT_EQ(play(""), newer);
  play(older);
  const std::string unplayed = create();
  call("POST", "/api/documents/" + newer + "/copy", R"({"name": "A copy"})");
  EXPECT_EQ(play(""), older);
  EXPECT_FALSE(call("GET", "/api/documents/" + unplayed).contains("played_at"));
  call("DELETE", "/api/documents/" + older);
  EXPECT_EQ(play(""), newer);
}

TEST_F(DocumentRoutes, NoGuestLeadsOrFillsARoomInSomebodysHome) {
  toy.has_world_file = true;
  const std::string code = call("POST", "/api/rooms", R"({"game": "toy", "options": {"pairs": 1}})")["code"];
  Page& bob = enter(code, "bob");
  bob.ask(shell::CreateSetListed, true);
  EXPECT_EQ(bob.refusals, std::vector<std::string>{"not_leader"});
  EXPECT_EQ(enter(code, "cat").closed, Dismissal::room_full);
  EXPECT_FALSE(enter(code, "ann").closed);
}

TEST_F(DocumentRoutes, AWorldWithWatchersKeepsAPlayersSeatForItsOwner) {
  toy.has_world_file = true;
  toy.watchers = 2;
  const std::string code = call("POST", "/api/rooms", R"({"game": "toy", "options": {"pairs": 1}})")["code"];
  enter(code, "bob");
  const Page& cat = enter(code, "cat");
  enter(code, "ann");
  const auto& members = *cat.state()->members();
  EXPECT_EQ(std::tuple(members[0]->playing(), members[1]->watching(), members[2]->playing()),
            std::tuple(true, true, true));
}

TEST_F(DocumentRoutes, AnEmptyRoomStaysUntilItsMatchHasSaved) {
  toy.has_world_file = true;
  const std::string code = call("POST", "/api/rooms", R"({"game": "toy"})")["code"];
  Page& ann = enter(code, "ann");
  toy.unsaved = true;
  ann.ask(shell::CreateLeave);
  loop.run_for(1h);
  EXPECT_FALSE(toy.shut_down);
  toy.unsaved = false;
  loop.run_for(1s);
  EXPECT_TRUE(toy.shut_down);
  EXPECT_FALSE(host.find_room(code));
}

TEST_F(DocumentRoutes, AFileThatMatchesChangeIsDownloadedAndCopiedThroughItsExport) {
  const std::string path =
      "/api/documents/" +
      call("POST", "/api/documents/new", R"({"game": "toy", "kind": "diary"})")["id"].get<std::string>();
  const auto put_picture = [&](const char* content) {
    return send({.method = "PUT", .path = path + "/picture", .authorization = "Bearer ann", .body = content})
        .status;
  };
  EXPECT_EQ(put_picture("<script>"), Status::bad_request);
  EXPECT_EQ(put_picture("\xFF\xD8\xFF"), Status::ok);
  EXPECT_EQ(send({"GET", path + "/content"}).body, "First!");
  EXPECT_EQ(send({.method = "GET", .path = path + "/content", .query = "as=pdf"}).status,
            Status::bad_request);
  const json copy = call("POST", path + "/copy", R"({"name": "Copy"})");
  EXPECT_EQ(copy["name"], "Copy");
  EXPECT_EQ(send({"GET", "/api/documents/" + copy["id"].get<std::string>() + "/picture"}).type, "image/jpeg");
}

TEST_F(DocumentRoutes, AProfileKeepsNoMoreThanItsQuota) {
  for (int i = 1; i < allowed.documents_per_profile; ++i)
    store->documents().add({.owner = profile("ann")}, {});
  EXPECT_EQ(upload("game=toy&kind=note", "The last")["name"], "The last");
  EXPECT_EQ(upload("game=toy&kind=note", "One more")["error"], "quota");
}

class GrowingWorldFile : public DocumentRoutes {
 protected:
  GrowingWorldFile() {
    toy.has_world_file = true;
    code = call("POST", "/api/rooms", R"({"game": "toy"})")["code"];
  }

  void resize(std::int64_t bytes) {
    toy.unsaved = true;
    const auto work = [bytes, file = toy.world_file->path()] {
      std::filesystem::resize_file(file, bytes);
      return true;
    };
    toy.world_file->run<bool>(work, [](const Expected<bool>& resized) { EXPECT_TRUE(resized); });
    loop.run_for();
    toy.unsaved = false;
    loop.run_for(2s);
  }

  std::string code;
};

TEST_F(GrowingWorldFile, PastTheQuotaItStaysOpenAndMayOnlyShrink) {
  allowed.disk_mb_per_profile = 1;
  const Page& ann = enter(code, "ann");
  resize(2 * megabyte);
  EXPECT_FALSE(ann.closed);
  EXPECT_FALSE(toy.may_grow);
  EXPECT_EQ(library().at(0)["bytes"], 2 * megabyte);
  resize(1000);
  EXPECT_TRUE(toy.may_grow);
}

TEST_F(GrowingWorldFile, AtTheHostsLimitNothingNewIsStoredUntilSomethingIsDeleted) {
  store->space().set_limit(2 * megabyte);
  enter(code, "ann");
  resize(2 * megabyte);
  EXPECT_FALSE(toy.may_grow);
  const std::string home = library().at(0)["id"];
  profile(token = "bob");
  EXPECT_EQ(upload("game=toy&kind=note", "Small")["error"], "storage");
  token = "ann";
  toy.unsaved = toy.failing = true;
  EXPECT_EQ(call("DELETE", "/api/documents/" + home), json::object()) << "even while it cannot be saved";
  EXPECT_EQ(upload("game=toy&kind=note", "Small")["name"], "Small");
}

TEST_F(GrowingWorldFile, ItsFactsFollowItsEditsAndItsName) {
  Page& ann = enter(code, "ann");
  const std::string path = "/api/documents/" + ann.state()->world_file()->str();
  resize(1000);
  loop.run_for(5s);
  EXPECT_EQ(call("GET", path)["facts"]["size"], 1000);
  resize(2000);
  call("PATCH", path, R"({"name": "Renamed"})");
  ann.ask(shell::CreateLeave);
  EXPECT_EQ(call("GET", path)["facts"], (json{{"kind", "diary"}, {"name", "Renamed"}, {"size", 2000}}));
}

TEST_F(GrowingWorldFile, ClosingItWhileItCannotSaveKeepsItForItsOwner) {
  const Page& bob = enter(code, "bob");
  toy.unsaved = toy.failing = true;
  EXPECT_EQ(call_as_owner("DELETE", "/api/owner/rooms/" + code)["error"], "unsaved");
  EXPECT_EQ(bob.closed, Dismissal::closed);
  loop.run_for(2h);
  EXPECT_EQ(enter(code, "bob").closed, Dismissal::closed);
  EXPECT_EQ(call("POST", "/api/rooms", R"({"game": "toy"})")["code"], code);
  EXPECT_FALSE(enter(code, "ann").closed);
  EXPECT_EQ(toy.matches, 1);
}

TEST_F(GrowingWorldFile, OnlyItsMakerCanOpenAgainARoomThatAnotherHasFollowed) {
  const std::string world = library().at(0)["id"];
  store->rooms().put(
      hash_secret("earlier"),
      {.maker = profile("ann"), .game = "toy", .document = world, .party = write_party({.in_world = true})});
  enter(code, "ann").ask(shell::CreateLeave);
  profile(token = "bob");
  EXPECT_EQ(call("POST", "/api/rooms/earlier/reopen")["error"], "no_room");
  token = "ann";
  EXPECT_EQ(call("POST", "/api/rooms/earlier/reopen")["code"], "earlier");
}

TEST_F(DocumentRoutes, AChangeKeepsTheIdAndNamesTheRevisionThatItReplaces) {
  const std::string path = "/api/documents/" + upload("game=toy&kind=note", "One")["id"].get<std::string>();
  const auto put = [&](const char* content, const char* query) {
    return json::parse(send({.method = "PUT",
                             .path = path + "/content",
                             .authorization = "Bearer ann",
                             .body = content,
                             .query = query})
                           .body);
  };
  EXPECT_EQ(put("Two", "revision=1")["revision"], 2);
  EXPECT_EQ(put("From an old tab", "revision=1")["error"], "stale");
  EXPECT_EQ(put("Unnamed", "")["error"], "bad_request");
  EXPECT_EQ(call("GET", path)["name"], "Two");
  EXPECT_EQ(send({"GET", path + "/content"}).body, "Two");
}

TEST_F(DocumentRoutes, OnlyAnUploadMayHaveALargeBodyAndTheOwnersMayBeLarger) {
  EXPECT_EQ(body_limit({"POST", "/api/documents"}, site), 64 * megabyte);
  EXPECT_EQ(body_limit({"POST", "/api/rooms"}, site), limits::request_body_bytes);
  allowed.upload_mb = 2;
  EXPECT_EQ(body_limit({"POST", "/api/documents"}, site), 2 * megabyte);
  EXPECT_EQ(body_limit({.method = "POST", .path = "/api/documents", .owner_key = "the key"}, site),
            64 * megabyte);
}

}  // namespace
}  // namespace parlor
