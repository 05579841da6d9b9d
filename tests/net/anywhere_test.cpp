#include <gmock/gmock.h>

#include "net/call.hpp"
#include "net/party_host.hpp"
#include "net/tunnel_output.hpp"

namespace parlor {
namespace {

std::vector<std::string> addresses_in(Way way, std::initializer_list<const char*> lines) {
  std::vector<std::string> all;
  for (const char* line : lines)
    std::ranges::copy(read_tunnel_output(way, line).addresses, std::back_inserter(all));
  return all;
}

TEST(TunnelOutput, GivesTheAddressAndNotTheLinksAroundIt) {
  using testing::ElementsAre;
  EXPECT_THAT(addresses_in(Way::cloudflared,
                           {"INF Terms (https://www.cloudflare.com/website-terms/), https://example.org",
                            R"(Post "https://api.trycloudflare.com": no such host)",
                            "INF |  https://four-plain-words-here.trycloudflare.com      |"}),
              ElementsAre("https://four-plain-words-here.trycloudflare.com/"));
  EXPECT_THAT(
      addresses_in(Way::tailscale, {"  https://login.tailscale.com/f/funnel?node=1",
                                    "https://attic.tail1.ts.net/", "|-- proxy http://127.0.0.1:4000"}),
      ElementsAre("https://attic.tail1.ts.net/"));
  EXPECT_THAT(addresses_in(Way::command,
                           {"See https://docs.example/start.", "\x1B[32mhttps://One.example:8443\x1B[0m",
                            R"({"url":"https://two.example"}, or https://three.example.)", "https://",
                            "https://x.example:0 https://a@b.example https://$(reboot)"}),
              ElementsAre("https://one.example:8443/", "https://two.example/", "https://three.example/"));
  EXPECT_EQ(read_tunnel_output(Way::tailscale, "  https://login.tailscale.com/f/funnel?node=1").approval_url,
            "https://login.tailscale.com/f/funnel?node=1");
}

TEST(RouterAddress, IsPrivateBehindAnotherRouterOrACarriersNat) {
  for (const char* address :
       {"10.1.2.3", "172.31.0.1", "192.168.0.2", "100.64.0.1", "100.127.255.1", "169.254.1.1", "x"})
    EXPECT_TRUE(is_private_address(address)) << address;
  for (const char* address : {"172.32.0.1", "100.128.0.1", "203.0.113.9"})
    EXPECT_FALSE(is_private_address(address)) << address;
}

class FromOutside : public testing::Test, public PartyHost {
 protected:
  FromOutside() {
    open_party("ann", "duel");
    ask(arrive("ann"), shell::CreateSetListed, true);
  }

  json outside(const char* method, const std::string& path, const json& body = json::object(),
               const std::string& token = "") {
    return json::parse(send({.method = method,
                             .path = "/api/" + path,
                             .authorization = "Bearer " + token,
                             .body = body.dump(),
                             .entrance = tunnel})
                           .body);
  }

  std::shared_ptr<Entrance> tunnel = std::make_shared<Entrance>(Entrance::Kind::tunnel);
};

TEST_F(FromOutside, TheAddressAloneStoresNothingAndFindsNoRoom) {
  url = "http://192.168.1.2:7420/";
  for (const Route& route : all_routes()) {
    const json answer = outside(std::string(route.method).c_str(), std::string(route.path.substr(5)),
                                {{"game", "duel"}, {"room", "guess"}, {"tokens", {"guess"}}});
    EXPECT_EQ(answer.contains("error"), route.path != "/api/host" && route.path != "/api/games")
        << route.path;
    EXPECT_FALSE(answer.dump().contains(code) || answer.dump().contains("192.168")) << route.path;
  }
  EXPECT_EQ(store().profiles().count(), 1);
}

TEST_F(FromOutside, ARoomsLinkLetsANewcomerInEvenAfterARestart) {
  const std::string token = outside("POST", "session/open", {{"room", code}}).at("token");
  EXPECT_TRUE(outside("POST", "rooms", {{"game", "duel"}}, token).contains("code"));
  stop();
  start();
  EXPECT_TRUE(outside("POST", "session/open", {{"room", code}}).contains("token"));
}

TEST_F(FromOutside, AShortCodeLetsANewcomerInOnlyWhileItIsOpen) {
  const json typed{{"short_code", tabs.front().page.state()->party()->join_code()->str()}};
  EXPECT_TRUE(outside("POST", "session/open", typed).contains("token"));
  const std::string regulars = "rooms/" + typed["short_code"].get<std::string>() + "/regulars";
  EXPECT_TRUE(call("bob", "GET", regulars).contains("regulars"));
  ask(tabs.front(), shell::CreateSetJoinMode, shell::JoinMode::Ask);
  EXPECT_EQ(call("bob", "GET", regulars)["error"], "no_room");
  EXPECT_EQ(outside("POST", "session/open", typed)["error"], "not_invited");
}

TEST_F(FromOutside, TheOwnerCanLetAnybodyInUntilTheLinkIsTakenBack) {
  call("owner", "PATCH", "invite", R"({"open_to_all": true})");
  EXPECT_TRUE(outside("POST", "profiles").contains("token"));
  call("owner", "DELETE", "invite/anywhere");
  EXPECT_EQ(outside("POST", "profiles")["error"], "not_invited");
}

TEST_F(FromOutside, ThePortForThisNetworkIsNoWayRoundTheInvitation) {
  site().anywhere.settings.tunnel_command = "echo {port}";
  const auto network = std::make_shared<Entrance>(Entrance::Kind::network);
  const Request from_afar{.address = "203.0.113.9", .entrance = network};
  EXPECT_FALSE(site().needs_invitation(from_afar));
  ASSERT_TRUE(site().anywhere.open(Way::command));
  EXPECT_TRUE(site().needs_invitation(from_afar));
  EXPECT_FALSE(site().needs_invitation({.address = "192.168.1.7", .entrance = network}));
  site().anywhere.close();
}

TEST_F(FromOutside, OnlyItsOwnPortAnswersToTheTunnelsName) {
  tunnel->urls = {"https://one.example/"};
  Request request{.host = "one.example", .origin = "https://one.example"};
  EXPECT_TRUE(site().check_access(request));
  request.entrance = tunnel;
  EXPECT_FALSE(site().check_access(request));
  request.origin = "https://other.example";
  EXPECT_TRUE(site().check_access(request));
}

}  // namespace
}  // namespace parlor
