#include "net/routes.hpp"

namespace parlor {
namespace {

TEST_F(Routes, ServeThePageAndHealthAndNothingElse) {
  EXPECT_EQ(send({"GET", "/healthz"}).status, Status::ok);
  EXPECT_EQ(send({"GET", "/"}).content(), "page");
  EXPECT_EQ(send({.method = "GET", .path = "/", .accepts_gzip = true}).content(), "packed");
  EXPECT_EQ(send({"GET", "/../parlor.sqlite"}).status, Status::not_found);
  EXPECT_EQ(send({"DELETE", "/api/games"}).status, Status::method_not_allowed);
  EXPECT_EQ(call("GET", "/api/games")["games"][0]["title"], "Toy");
}

TEST_F(Routes, AProfileIsReachedOnlyByItsToken) {
  EXPECT_EQ(call("GET", "/api/profile")["error"], "unknown_profile");
  EXPECT_EQ(call("POST", "/api/rooms", R"({"game": "toy"})")["error"], "unknown_profile");
  token = call("POST", "/api/profiles")["token"];
  EXPECT_EQ(call("PATCH", "/api/profile", R"({"name": " Robert'); DROP "})")["name"], "Robert'); DROP");
  EXPECT_EQ(call("PATCH", "/api/profile", R"({"name": 7})")["error"], "bad_name");
  EXPECT_EQ(call("GET", "/api/profile")["name"], "Robert'); DROP");
}

TEST_F(Routes, ARoomIsFoundByItsCodeAndListedOnlyIfItsLeaderSaysSo) {
  profile(token = "ann");
  const std::string code = call("POST", "/api/rooms", R"({"game": "toy", "options": {"pairs": 3}})")["code"];
  EXPECT_EQ(call("GET", "/api/rooms/" + code)["seats"], 6);
  EXPECT_EQ(call("GET", "/api/rooms/" + code.substr(1))["error"], "no_room");
  Page& ann = enter(code, "ann");
  EXPECT_TRUE(call("GET", "/api/rooms")["rooms"].empty());
  ann.ask(shell::CreateSetListed, true);
  EXPECT_EQ(call("GET", "/api/rooms")["rooms"][0]["code"], code);
}

TEST_F(Routes, ABadBodyIsRefusedWithItsCause) {
  profile(token = "ann");
  EXPECT_EQ(call("POST", "/api/rooms", R"({"game": "chess"})")["error"], "no_game");
  EXPECT_EQ(call("POST", "/api/rooms", R"({"game": "toy", "options": {"pairs": 0}})")["error"], "bad_option");
  const std::string deep = R"({"game": "toy", "x": )" + std::string(1000, '[') + std::string(1000, ']') + "}";
  for (const std::string& body :
       {std::string("{"), std::string("[]"), std::string(R"({"game": "toy", "start": 1})"), deep}) {
    EXPECT_EQ(call("POST", "/api/rooms", body)["error"], "bad_request");
  }
}

TEST_F(Routes, OnlyTheOwnerOpensTheHost) {
  EXPECT_EQ(send({.method = "POST", .path = "/api/invite", .owner_key = "a guess"}).status,
            Status::forbidden);
  EXPECT_FALSE(url);
  EXPECT_EQ(
      json::parse(send({.method = "POST", .path = "/api/invite", .owner_key = "the key"}).body)["shared_url"],
      "http://parlor.test/");
}

TEST(PublicUrl, OneThatFriendsCouldNotUseIsRefused) {
  const auto fault = [](const char* url) {
    const auto checked = check_public_url(url);
    return checked ? "" : checked.error().message.code;
  };
  for (const char* url :
       {"https://xn--c1ajz8b.example.org", "http://[::1]", "http://[::1]:80/", "https://a.example/игры/"})
    EXPECT_EQ(fault(url), "") << url;
  EXPECT_EQ(fault("games.example.org"), "url_lacks_scheme");
  EXPECT_EQ(fault("https://игры.example.org/"), "name_not_ascii");
  EXPECT_EQ(fault("https://%D0%B8.example.org/"), "name_not_ascii");
  EXPECT_EQ(fault("https://a.example:65536/"), "bad_url_port");
  for (const char* url :
       {"https://", "https://a.example/#/", "https://a.example?a", "https://me:pw@a.example/"})
    EXPECT_EQ(fault(url), "bad_public_url") << url;
}

TEST_F(Routes, OtherSitesAndReboundNamesAreRefused) {
  const auto allowed = [&](const char* host_header, const char* origin) {
    return !site.check_access({.host = host_header, .origin = origin});
  };
  EXPECT_TRUE(allowed("localhost:7420", "http://localhost:7420"));
  EXPECT_TRUE(allowed("192.168.1.5:7420", ""));
  EXPECT_TRUE(allowed("[::1]:7420", "http://[::1]:7420"));
  EXPECT_TRUE(allowed("attic.local:7420", ""));
  EXPECT_TRUE(allowed("127.0.0.1:7420", "https://games.example.org"));
  EXPECT_FALSE(allowed("evil.example:7420", "http://evil.example:7420"));
  EXPECT_FALSE(allowed("127.0.0.1.evil.example", ""));
  EXPECT_FALSE(allowed("localhost:7420", "http://localhost:8000"));
  EXPECT_FALSE(allowed("localhost:7420", "null"));
}

}  // namespace
}  // namespace parlor
