#include <gmock/gmock.h>

#include <boost/algorithm/string.hpp>

#include "net/restartable_host.hpp"

namespace parlor {
namespace {

using testing::HasSubstr;

class Identity : public testing::Test, public RestartableHost {
 protected:
  Identity() { start(); }

  json open_session(const json& body, const std::string& owner_key = "", const std::string& cookies = "") {
    const Response response = send({.method = "POST",
                                    .path = "/api/session/open",
                                    .owner_key = owner_key,
                                    .body = body.dump(),
                                    .cookies = cookies});
    cookie = response.set_cookie;
    return json::parse(response.body);
  }
  json by_owners_link(const std::vector<std::string>& offered = {}) {
    return open_session({{"tokens", offered}, {"owner", true}}, "the key");
  }
  json id_of(const std::string& person) { return call(person, "GET", "profile").at("id"); }
  void run_to_turn(const std::string& person, int turn) {
    Tab& tab = play(person, {{"game", "dungeon"}, {"options", {{"seed", 3}, {"size", "small"}}}});
    advance(tab, turn);
    ask(tab, shell::CreateLeave);
  }
  json claim(const std::string& person, const json& from) {
    return call(person, "PUT", "profile/claim", json{{"name", " ЛИСА"}, {"from", from}}.dump())["state"];
  }

  std::string cookie;
};

TEST_F(Identity, TheOwnersLinkOpensOneProfileWhateverTheBrowserHas) {
  const json first = by_owners_link();
  stop();
  start();
  EXPECT_EQ(by_owners_link()["id"], first["id"]);
  const json at_a_friends = by_owners_link({token_of("bob")});
  EXPECT_EQ(at_a_friends["id"], first["id"]);
  EXPECT_EQ(at_a_friends["others"].at(0)["token"], token_of("bob"));
  EXPECT_EQ(open_session({{"tokens", {token_of("bob")}}}, "the key")["name"], "bob")
      << "he has switched back";
  EXPECT_NE(open_session({{"owner", true}}, "a wrong key")["id"], first["id"]);
}

TEST_F(Identity, InAFolderOfVersion1TheOwnerSaysWhichProfileIsTheirs) {
  run_sql("UPDATE host SET owner_undecided = 1");
  const json hers = id_of("ann");
  EXPECT_EQ(by_owners_link({token_of("bob")}), (json{{"owner_undecided", true}, {"id", id_of("bob")}}));
  call("owner", "PUT", "owner/profile", json{{"profile", hers}}.dump());
  EXPECT_EQ(by_owners_link({token_of("bob")})["name"], "ann");
}

TEST_F(Identity, ABrowserIsKnownByAnyOfItsTokensOrElseByItsCookie) {
  EXPECT_EQ(open_session({{"tokens", {"another folder's", token_of("ann")}}})["name"], "ann");
  EXPECT_THAT(cookie, HasSubstr(";HttpOnly;SameSite=Strict"));
  const std::string kept = cookie.substr(0, cookie.find(';'));
  EXPECT_EQ(open_session(json::object(), "", "parlor-other=x; " + kept)["token"], token_of("ann"));
  EXPECT_EQ(send({.method = "GET", .path = "/api/profile", .cookies = kept}).status, Status::unauthorized);
}

TEST_F(Identity, ARecoveryCodeMergesWhatWasMadeMeanwhile) {
  run_to_turn("ann", 5);
  run_sql("UPDATE documents SET saved_at = saved_at - 60");
  const std::string code = call("ann", "POST", "profile/recovery-code")["code"];
  run_to_turn("stranger", 2);
  const std::string den = upload("stranger", "dungeon", den_map("A"));
  Tab& tab = play("stranger", {{"game", "dungeon"}, {"document", den}});
  play_out(tab);

  const auto recover = [&](const std::string& typed) {
    return call("stranger", "POST", "profile/recover", json{{"code", typed}}.dump());
  };
  EXPECT_EQ(recover("2222-2222-2222-2222")["error"], "bad_code");
  EXPECT_EQ(recover(token_of("ann"))["error"], "bad_code");
  const json merged = recover(" " + boost::to_upper_copy(boost::replace_all_copy(code, "-", " ")) + "\n");
  EXPECT_EQ(merged["name"], "ann");
  EXPECT_EQ(merged["tallies"]["dungeon"]["matches"], 1);
  EXPECT_EQ(id_of("stranger"), id_of("ann"));
  EXPECT_EQ(score_count("ann", "dungeon"), 1);
  EXPECT_EQ(call("ann", "GET", "documents?kind=tiled-map")["documents"].at(0)["id"], den);
  std::map<int, bool> replaced_by_turn;
  for (const json& save : saves("ann", "dungeon")) replaced_by_turn[save["facts"]["turn"]] = save["replaced"];
  EXPECT_EQ(replaced_by_turn, (std::map<int, bool>{{2, false}, {5, true}}));
  EXPECT_EQ(recover(code)["name"], "ann") << "a second time changes nothing";
}

TEST_F(Identity, NeitherTheOwnersProfileNorOneThatIsToBeKeptSeparateIsMergedAway) {
  tokens["at the owner's browser"] = by_owners_link()["token"];
  const std::string code = call("ann", "POST", "profile/recovery-code")["code"];
  for (const auto& [person, merge] : {std::pair{"at the owner's browser", true}, {"bob", false}}) {
    const json before = id_of(person);
    tokens["by code"] =
        call(person, "POST", "profile/recover", json{{"code", code}, {"merge", merge}}.dump())["token"];
    const std::string asking = json{{"from", before}, {"merge", merge}}.dump();
    EXPECT_FALSE(call(person, "PUT", "profile/claim", asking).contains("token"));
    call("owner", "POST", "owner/claims/" + before.dump(), json{{"profile", id_of("ann")}}.dump());
    tokens["by approval"] = call(person, "PUT", "profile/claim", asking)["token"];
    EXPECT_EQ(id_of("by code"), id_of("ann"));
    EXPECT_EQ(id_of("by approval"), id_of("ann"));
    EXPECT_EQ(id_of(person), before);
  }
  EXPECT_EQ(by_owners_link()["id"], id_of("at the owner's browser"));
}

TEST_F(Identity, TheOwnerIsShownWhoAClaimMayBeAndApprovesIt) {
  call("ann", "PATCH", "profile", R"({"name": "Лиса"})");
  const json from = id_of("stranger");
  const Tab& guest = join("stranger", play("bob", {{"game", "towers"}, {"start", false}}));
  EXPECT_EQ(claim("stranger", from), "waiting");
  const json asked = call("owner", "GET", "owner/claims")["claims"].at(0);
  EXPECT_EQ(asked["candidates"].at(0)["id"], id_of("ann"));
  call("owner", "POST", "owner/claims/" + from.dump(), json{{"profile", id_of("ann")}}.dump());
  EXPECT_EQ(claim("stranger", from), "approved");
  EXPECT_EQ(id_of("stranger"), id_of("ann"));
  EXPECT_EQ(guest.page.closed, Dismissal::unknown_profile) << "so the page signs in again, and comes back";
  EXPECT_TRUE(call("owner", "GET", "owner/claims")["claims"].empty());
}

TEST_F(Identity, AClaimThatIsDeclinedOrLeftDoesNotComeBack) {
  const json from = id_of("stranger");
  claim("stranger", from);
  call("owner", "DELETE", "owner/claims/" + from.dump());
  call("stranger", "DELETE", "profile/claim");
  EXPECT_EQ(claim("stranger", from), "declined");
  claim("bob", id_of("bob"));
  EXPECT_EQ(call("owner", "GET", "owner/claims")["claims"].size(), 1U);
  wait(3min);
  EXPECT_EQ(call("owner", "POST", "owner/claims/" + id_of("bob").dump(), R"({"profile": 1})")["error"],
            "no_claim");
}

}  // namespace
}  // namespace parlor
