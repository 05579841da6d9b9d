#include "net/proxies.hpp"
#include "net/routes.hpp"

namespace parlor {
namespace {

TEST(Quota, AnAddressHoldsOnlyItsPartAndAllOnlyTheTotal) {
  Quota quota(5, 2);
  Quota::Share first = quota.take("a");
  const Quota::Share second = quota.take("a");
  EXPECT_FALSE(quota.take("a"));
  const Quota::Share large = quota.take("b", 100);
  const Quota::Share last = quota.take("");
  EXPECT_TRUE(second && large && last);
  EXPECT_FALSE(quota.take("c"));
  first.reset();
  EXPECT_EQ(quota.taken(), 4);
  EXPECT_TRUE(quota.take("a"));
}

TEST(Proxies, AForwardedAddressCountsOnlyFromAProxyThatIsNamed) {
  const Proxies proxies = Proxies::named(std::vector<std::string>{"127.0.0.1", " 192.0.2.9"}).value();
  const auto visitor = [&](const char* peer, const char* forwarded_for) {
    return proxies.visitor(boost::asio::ip::make_address(peer), forwarded_for);
  };
  EXPECT_EQ(visitor("192.0.2.1", "198.51.100.1"), "192.0.2.1");
  EXPECT_EQ(visitor("127.0.0.1", "198.51.100.1"), "198.51.100.1");
  EXPECT_EQ(visitor("::ffff:127.0.0.1", "made up, 198.51.100.1, 192.0.2.9"), "198.51.100.1");
  EXPECT_EQ(visitor("127.0.0.1", ""), "");
  EXPECT_EQ(visitor("127.0.0.1", "192.0.2.9"), "");
  EXPECT_EQ(visitor("2001:db8::1", ""), visitor("2001:db8::2", ""));
  EXPECT_NE(visitor("2001:db8::1", ""), visitor("2001:db8:0:1::1", ""));
  EXPECT_FALSE(Proxies::named(std::vector<std::string>{"nginx"}));
}

TEST(Proxies, RangesAreTrustedAndPortsAreIgnored) {
  const Proxies proxies = Proxies::named(std::vector<std::string>{"172.18.0.1/16", "fd00::/8"}).value();
  const auto visitor = [&](const char* peer, const char* forwarded_for) {
    return proxies.visitor(boost::asio::ip::make_address(peer), forwarded_for);
  };
  EXPECT_EQ(visitor("172.18.255.7", "203.0.113.2:5555, [fd12::1]:80"), "203.0.113.2");
  EXPECT_EQ(visitor("::ffff:172.18.0.2", "[2001:db8::1]:443"), "2001:db8::/64");
  EXPECT_EQ(visitor("fd00::2", "2001:db8::1"), "2001:db8::/64");
  EXPECT_EQ(visitor("172.19.0.2", "203.0.113.2"), "172.19.0.2");
  EXPECT_EQ(visitor("172.18.0.2", "172.18.3.4"), "172.18.3.4");
  EXPECT_EQ(visitor("172.18.0.2", ""), "");
  for (const char* range : {"10.0.0.0/33", "10.0.0.0/", "10.0.0.0/-1", "10.0.0.0/4294967304", "::/129", "/8"})
    EXPECT_FALSE(Proxies::named(std::vector<std::string>{range})) << range;
}

TEST_F(Routes, AClassOfAHundredBehindOneAddressGetsInAtOnce) {
  const Request request{.method = "POST", .path = "/api/profiles", .host = "localhost", .address = "school"};
  for (int pupil = 0; pupil < 100; ++pupil) {
    // The page and a game take fewer requests than this.
    for (int file = 0; file < 20; ++file) ASSERT_FALSE(site.check_access(request));
    ASSERT_EQ(send(request).status, Status::created);
  }
}

class TightRoutes : public Routes {
 protected:
  TightRoutes() : Routes({.requests_per_second = 1, .profiles_per_hour = 2, .uploads_per_minute = 2}) {}
};

TEST_F(TightRoutes, AnAddressThatAsksTooOftenWaitsAndOthersDoNot) {
  const Request request{.path = "/api/games", .host = "localhost", .address = "a"};
  for (int i = 0; i < 10; ++i) EXPECT_FALSE(site.check_access(request));
  EXPECT_EQ(json::parse(site.check_access(request).value().body)["error"], "too_fast");
  EXPECT_FALSE(site.check_access({.host = "localhost", .address = "b"}));
  loop.run_for(1s);
  EXPECT_FALSE(site.check_access(request));
}

TEST_F(TightRoutes, NewProfilesAndUploadsHaveTheirRates) {
  call("POST", "/api/profiles");
  token = call("POST", "/api/profiles")["token"];
  EXPECT_EQ(call("POST", "/api/profiles")["error"], "profile_rate");
  upload("game=toy&kind=note", "One");
  upload("game=toy&kind=note", "Two");
  EXPECT_EQ(upload("game=toy&kind=note", "Three")["error"], "upload_rate");
  loop.run_for(31s);
  EXPECT_EQ(upload("game=toy&kind=note", "Three")["name"], "Three");
}

}  // namespace
}  // namespace parlor
