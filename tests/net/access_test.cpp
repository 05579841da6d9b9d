// Every route, as each kind of caller, against the things of a profile called Ann.

#include <boost/algorithm/string/replace.hpp>

#include "net/call.hpp"
#include "net/routes.hpp"
#include "store/sample_replay.hpp"

namespace parlor {
namespace {

enum class Who : std::uint8_t { stranger, guest, maker, owner };
constexpr std::array who_names{"stranger", "guest", "maker", "owner"};

struct Access {
  std::string_view method;
  std::string path;  ///< Its capitals stand for things of Ann's.
  std::array<int, 4> status;  ///< For each of `Who`.
  std::string body;
  std::string query;
};

const std::vector<Access>& table() {
  static const std::vector<Access> rows{
      {"GET", "/api/games", {200, 200, 200, 200}},
      {"GET", "/api/games/GAME/schema", {200, 200, 200, 200}},
      {"GET", "/api/games/GAME/starter", {200, 200, 200, 200}},
      {"GET", "/api/host", {200, 200, 200, 200}},
      {"POST", "/api/invite", {403, 403, 403, 200}},
      {"GET", "/api/invite", {403, 403, 403, 200}},
      {"PATCH", "/api/invite", {403, 403, 403, 200}, R"({"open_to_all": true})"},
      {"DELETE", "/api/invite/network", {403, 403, 403, 200}},
      {"DELETE", "/api/invite/anywhere", {403, 403, 403, 200}},
      {"GET", "/api/leaderboards/0", {404, 404, 404, 404}},
      {"GET", "/api/rooms/ROOM/regulars", {401, 200, 200, 200}},
      {"GET", "/api/profile/export", {401, 200, 200, 200}},
      {"GET", "/api/owner/reports", {403, 403, 403, 200}},
      {"DELETE", "/api/owner/reports/1", {403, 403, 403, 404}},
      {"GET", "/api/owner/sanctions", {403, 403, 403, 200}},
      {"POST",
       "/api/owner/sanctions",
       {403, 403, 403, 201},
       R"({"kind": "ban", "address": "::2", "seconds": 9})"},
      {"DELETE", "/api/owner/sanctions/1", {403, 403, 403, 200}},
      {"POST", "/api/profiles", {201, 201, 201, 201}},
      {"GET", "/api/profile", {401, 200, 200, 200}},
      {"PATCH", "/api/profile", {401, 200, 200, 200}, R"({"name": "Zed"})"},
      {"POST", "/api/session/open", {200, 200, 200, 200}},
      {"POST", "/api/profile/recovery-code", {401, 200, 200, 200}},
      {"POST", "/api/profile/recover", {401, 404, 404, 404}, R"({"code": "ann"})"},
      {"PUT", "/api/profile/claim", {401, 200, 200, 200}, R"({"from": 0})"},
      {"DELETE", "/api/profile/claim", {401, 200, 200, 200}},
      {"GET", "/api/scores", {401, 200, 200, 200}},
      {"GET", "/api/games/GAME/catalog", {401, 404, 404, 404}},
      {"POST", "/api/rooms/ROOM/reopen", {401, 200, 200, 200}},
      {"GET", "/api/rooms", {200, 200, 200, 200}},
      {"POST", "/api/rooms", {401, 201, 201, 201}, R"({"game": "toy"})"},
      {"GET", "/api/rooms/ROOM", {200, 200, 200, 200}},
      {"GET", "/api/rooms/ROOM/pack", {200, 200, 200, 200}},
      {"PATCH", "/api/rooms/ROOM", {401, 403, 400, 403}, R"({"game": "chess"})"},
      {"POST", "/api/join", {401, 404, 404, 404}, R"({"code": "1"})"},
      {"GET", "/api/evenings", {401, 200, 200, 200}},
      {"GET", "/api/evenings/0", {404, 404, 404, 404}},
      {"GET", "/api/documents", {401, 200, 200, 200}},
      {"POST", "/api/documents", {401, 201, 201, 201}, "Hello", "game=toy&kind=note"},
      {"POST", "/api/documents/new", {401, 201, 201, 201}, R"({"game": "toy", "kind": "diary"})"},
      // To have a document's id is to have been given its link.
      {"GET", "/api/documents/NOTE", {200, 200, 200, 200}},
      {"GET", "/api/documents/NOTE/content", {200, 200, 200, 200}},
      {"GET", "/api/documents/NOTE/picture", {200, 200, 200, 200}},
      {"POST", "/api/documents/NOTE/inspect", {401, 200, 200, 200}},
      {"POST", "/api/documents/NOTE/copy", {401, 201, 201, 201}, R"({"name": "Mine"})"},
      {"PUT", "/api/documents/NOTE/picture", {401, 403, 200, 200}, "\xFF\xD8\xFF!"},
      {"PUT", "/api/documents/NOTE/content", {401, 403, 200, 200}, "Mine", "revision=1"},
      // Only a world has a link. world_link_test.cpp has the rights to one.
      {"GET", "/api/documents/NOTE/link", {401, 404, 404, 404}},
      {"POST", "/api/documents/NOTE/link", {401, 404, 404, 404}},
      {"DELETE", "/api/documents/NOTE/link", {401, 404, 404, 404}},
      {"POST", "/api/links/NOTE", {401, 404, 404, 404}},
      {"POST", "/api/documents/SAVE/restore", {401, 403, 200, 200}},
      {"PATCH", "/api/documents/NOTE", {401, 403, 200, 200}, R"({"name": "Mine"})"},
      {"DELETE", "/api/documents/NOTE", {401, 403, 200, 200}},
      {"GET", "/api/replays/FILM", {200, 200, 200, 200}},
      {"GET", "/api/replays/FILM/0", {200, 200, 200, 200}},
      {"POST", "/api/owner/quit", {403, 403, 403, 200}},
      {"GET", "/api/owner/status", {403, 403, 403, 200}},
      {"DELETE", "/api/owner/rooms/ROOM", {403, 403, 403, 200}},
      {"DELETE", "/api/owner/rooms/ROOM/members/1", {403, 403, 403, 200}},
      {"PUT", "/api/owner/profile", {403, 403, 403, 200}, R"({"profile": 1})"},
      {"GET", "/api/owner/claims", {403, 403, 403, 200}},
      {"POST", "/api/owner/claims/MAKER", {403, 403, 403, 404}, R"({"profile": 1})"},
      {"DELETE", "/api/owner/claims/MAKER", {403, 403, 403, 404}},
      {"GET", "/api/owner/profiles", {403, 403, 403, 200}},
      {"GET", "/api/owner/profiles/MAKER/documents", {403, 403, 403, 200}},
      {"DELETE", "/api/owner/profiles/MAKER", {403, 403, 403, 200}},
      {"PATCH", "/api/owner/documents/NOTE", {403, 403, 403, 200}, R"({"profile": 1})"},
      {"POST", "/api/node/close", {403, 403, 403, 403}},
      {"POST", "/api/node/make-way", {403, 403, 403, 403}},
      {"POST", "/api/node/forget", {403, 403, 403, 403}},
      {"POST", "/api/node/expel", {403, 403, 403, 403}},
      {"POST", "/api/node/review", {403, 403, 403, 403}},
      {"POST", "/api/node/members", {403, 403, 403, 403}},
      {"POST", "/api/node/status", {403, 403, 403, 403}},
      {"POST", "/api/node/quick", {403, 403, 403, 403}},
      {"DELETE", "/api/profile", {401, 200, 200, 200}},
  };
  return rows;
}

/// Ann has a note, a replay, a replaced save, and a match under way in an unlisted room, in which Bob is her
/// guest.
class EveryRoute : public Routes, public testing::WithParamInterface<Who> {
 protected:
  EveryRoute() { profile("olga"); }

  void furnish() {
    for (Page& page : pages) page.session->end();
    host.close_rooms([](const Listing& /*any*/) { return true; }, Dismissal::closed);
    room = open_room(/*start_at_once=*/true);
    maker = &enter(room, "ann");
    enter(room, "bob");
    token = "ann";
    note = upload("game=toy&kind=note", "Hers")["id"];
    film = upload("kind=replay", text_of(sample_replay(1)))["id"];
    store->documents().set_picture(store->documents().find(note).value(), Buffer{1});
    save =
        store->documents().add({.owner = profile("ann"), .slot = "mode/map", .replaced = true}, Buffer{1}).id;
    loop.run_for(5s);
  }

  Response ask(const Access& row, const std::string& document = {}) {
    std::string path = row.path;
    boost::replace_all(path, "ROOM", room);
    boost::replace_all(path, "NOTE", document.empty() ? note : document);
    boost::replace_all(path, "FILM", document.empty() ? film : document);
    boost::replace_all(path, "SAVE", save);
    boost::replace_all(path, "GAME", "toy");
    boost::replace_all(path, "MAKER", std::to_string(std::to_underlying(profile("ann"))));
    const char* bearer = std::array{"", "Bearer bob", "Bearer ann", "Bearer olga"}[index(GetParam())];
    return send({.method = std::string(row.method),
                 .path = path,
                 .authorization = bearer,
                 .owner_key = GetParam() == Who::owner ? "the key" : "",
                 .body = row.body,
                 .query = row.query});
  }

  std::string room;
  std::string note;
  std::string film;
  std::string save;
  const Page* maker = nullptr;
};

TEST_P(EveryRoute, AnswersAsTheTableSaysAndShowsNoOtherProfilesThings) {
  for (const Access& row : table()) {
    SCOPED_TRACE(std::string(row.method) + " " + row.path);
    furnish();
    const Response response = ask(row);
    EXPECT_EQ(std::to_underlying(response.status), row.status[index(GetParam())]);
    if (GetParam() >= Who::maker) continue;

    for (const auto& [stand_in, secret] : {std::pair{"ROOM", room}, {"NOTE", note}, {"FILM", film}})
      EXPECT_TRUE(row.path.contains(stand_in) || !response.body.contains(secret));
    const Document hers = store->documents().find(note).value();
    EXPECT_EQ(hers.owner, profile("ann"));
    EXPECT_EQ(hers.name, "Hers");
    EXPECT_EQ(store->documents().picture(hers), Buffer{1});
    EXPECT_FALSE(maker->closed);
  }
}

TEST_P(EveryRoute, ReachesNoRunningMatchsReplayAndNoFileByName) {
  furnish();
  const Document live{.id = "live", .owner = profile("ann"), .game = "toy", .file = "live.replay"};
  store->documents().open_recording(live);
  store->documents().append(live.file, sample_replay(2));
  for (const Access& row : table()) {
    if (!row.path.contains("NOTE") && !row.path.contains("FILM")) continue;
    for (const char* name :
         {"live", "live.replay", "..", "../parlor.sqlite", "..%2Fparlor.sqlite", "' OR ''='"})
      EXPECT_GE(ask(row, name).status, Status::unauthorized) << row.method << " " << row.path << " " << name;
  }
  EXPECT_FALSE(ask({"GET", "/api/documents"}).body.contains("live"));
  EXPECT_FALSE(ask({"GET", "/api/owner/profiles/MAKER/documents"}).body.contains("live"));
  EXPECT_GE(ask({"POST", "/api/rooms", {}, R"({"game": "toy", "document": "live"})"}).status,
            Status::unauthorized);
}

INSTANTIATE_TEST_SUITE_P(As, EveryRoute, testing::Values(Who::stranger, Who::guest, Who::maker, Who::owner),
                         [](const auto& one) { return who_names[one.index]; });

TEST(AccessTable, HasEveryRoute) {
  std::set<std::string> listed;
  for (Access row : table()) {
    for (const char* stand_in : {"ROOM", "NOTE", "FILM", "SAVE", "MAKER", "GAME", "0", "1"})
      boost::replace_all(row.path, stand_in, "*");
    listed.insert(std::string(row.method) + row.path);
  }
  for (const Route& route : all_routes())
    EXPECT_TRUE(listed.contains(std::string(route.method) + std::string(route.path))) << route.path;
}

}  // namespace
}  // namespace parlor
