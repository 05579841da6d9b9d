// HTTP as a client sees it, over a loopback socket. The test runs the server's loops itself.

#include <gmock/gmock.h>

#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>

#include "net/routes.hpp"
#include "net/sessions.hpp"
#include "net/target.hpp"

namespace parlor {
namespace {

namespace asio = boost::asio;
using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Http : public Routes {
 protected:
  Http() : Routes({.profiles_per_hour = 2, .uploads_per_minute = 4}) { profile(token = "ann"); }

  /// All that the host answers to these bytes, before it closes the connection.
  std::string exchange(const std::string& sent) {
    asio::io_context context;
    asio::basic_socket_acceptor<asio::ip::tcp, Executor> acceptor(context,
                                                                  {asio::ip::address_v4::loopback(), 0});
    Socket client(context);
    client.connect(acceptor.local_endpoint());
    serve_http(acceptor.accept(), site, proxies, nullptr);
    asio::write(client, asio::buffer(sent));
    client.shutdown(Socket::shutdown_send);
    for (; context.run() > 0; context.restart()) loop.run_for();
    std::string answer;
    boost::system::error_code closed;
    asio::read(client, asio::dynamic_buffer(answer), closed);
    return answer;
  }

  std::string ask(const std::string& line, const std::string& headers = {}, const std::string& body = {}) {
    return exchange(line + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + std::to_string(body.size()) +
                    "\r\n" + headers + "\r\n" + body);
  }

  Proxies proxies = Proxies::named(std::vector<std::string>{"127.0.0.0/8"}).value();
  std::string as_ann = "Authorization: Bearer ann\r\n";
  std::string post_note = "POST /api/documents?game=toy&kind=note";
};

auto has_status(int status) { return StartsWith("HTTP/1.1 " + std::to_string(status)); }
auto has_header(const std::string& line) { return HasSubstr("\r\n" + line + "\r\n"); }

TEST(Target, AQueryIsDecodedAndWhatIsNotAnEscapeStays) {
  EXPECT_EQ(query_value("kind=tower%2Dmap", "kind"), "tower-map");
  EXPECT_EQ(query_value("a&%6Bey=b+c%2B%26=d&key=second", "key"), "b c+&=d");
  EXPECT_EQ(query_value("key=%zz|%-1%4", "key"), "%zz|%-1%4");
  EXPECT_EQ(query_value("monkey=1", "key"), "");
}

TEST_F(Http, EscapesInThePathAndTheQueryAreRead) {
  EXPECT_THAT(ask("POST /api/d%6Fcuments?game=t%6fy&kind=%6Eote", as_ann, "One"), has_status(201));
  EXPECT_THAT(ask("GET /api/documents?kind=n%6Fte", as_ann), HasSubstr("One"));
  EXPECT_THAT(ask("GET /api%2Fgames"), has_status(404));
  EXPECT_THAT(ask("GET /?from={a|b}&off=100%"), has_status(200));
}

TEST_F(Http, TheBearerSchemeMatchesInAnyCase) {
  for (const std::string credentials : {"bearer ann", "BEARER   ann"})
    EXPECT_THAT(ask("GET /api/profile", "Authorization: " + credentials + "\r\n"), has_status(200));
  EXPECT_THAT(ask("GET /api/profile", "Authorization: Bearer ANN\r\n"), has_status(401));
  EXPECT_THAT(ask("GET /metrics", "Authorization: bearer the metrics token\r\n"), has_status(200));
}

TEST_F(Http, GzipIsSentOnlyWithAWeightAboveZero) {
  const auto page = [&](const std::string& codings) {
    return ask("GET /", "Accept-Encoding: " + codings + "\r\n");
  };
  for (const char* codings :
       {"gzip", "br, GZIP;q=0.001", "*", "gzip;q=1.0, *;q=0", "br\r\nAccept-Encoding: gzip"})
    EXPECT_THAT(page(codings), EndsWith("packed")) << codings;
  for (const char* codings : {"", "identity", "gzip;q=0", "br, gzip; Q=0.000", "*, gzip;q=0", "*;q=0"})
    EXPECT_THAT(page(codings), EndsWith("page")) << codings;
}

TEST_F(Http, AClientThatWaitsIsToldToContinueUnlessItsBodyIsRefused) {
  const std::string start = post_note + " HTTP/1.1\r\nHost: localhost\r\nExpect: 100-Continue\r\n" + as_ann;
  EXPECT_EQ(exchange(start + "Content-Length: 3\r\n\r\n"), "HTTP/1.1 100 Continue\r\n\r\n");
  EXPECT_THAT(exchange(start + "Content-Length: 3\r\n\r\nOne"),
              StartsWith("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 201"));
  EXPECT_THAT(exchange(start + "Content-Length: 9999999999\r\n\r\n"), has_status(413));
}

TEST_F(Http, AWholeUrlIsServedAndItsNameCountsAsTheHost) {
  EXPECT_THAT(ask("GET http://localhost:7420/healthz"), EndsWith("ok\n"));
  EXPECT_THAT(ask("GET HTTP://localhost?a=/b"), EndsWith("page"));
  EXPECT_THAT(ask("GET http://elsewhere.invalid/healthz"), has_status(403));
}

TEST_F(Http, AMalformedRequestGets400AndNothingAfterItIsRead) {
  const std::string next = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n";
  const std::string post = "POST /api/profiles HTTP/1.1\r\nHost: localhost\r\n";
  for (const std::string& bad : std::vector<std::string>{
           "hello\r\n\r\n", "GET /a b HTTP/1.1\r\n\r\n", "GET / HTTP/9.9\r\n\r\n", "GET / HTTP/1.1\r\n\r\n",
           "GET healthz HTTP/1.1\r\nHost: localhost\r\n\r\n", post + "Host: localhost\r\n\r\n",
           post + "No colon\r\n\r\n", post + "Content-Length: 99999999999999999999\r\n\r\n",
           post + "Transfer-Encoding: gzip\r\n\r\n", post + "Transfer-Encoding: chunked\r\n\r\nzz\r\n"}) {
    EXPECT_THAT(exchange(bad + next),
                AllOf(has_status(400), has_header("Connection: close"), Not(HasSubstr("200 OK"))))
        << bad;
  }
  EXPECT_EQ(exchange(""), "");
  EXPECT_THAT(exchange(next + next), HasSubstr("ok\nHTTP/1.1 200"));
}

TEST_F(Http, AnOldClientNeedsNoHostAndIsToldThatItsConnectionStays) {
  EXPECT_THAT(exchange("GET /healthz HTTP/1.0\r\nConnection: keep-alive\r\n\r\n"),
              AllOf(StartsWith("HTTP/1.0 200"), has_header("Connection: keep-alive")));
}

TEST_F(Http, LargeCookiesPassAndHugeOnesGet431) {
  const auto with_cookie = [&](std::size_t bytes) {
    return ask("GET /", "Cookie: a=" + std::string(bytes, 'x') + "\r\n");
  };
  EXPECT_THAT(with_cookie(30'000), has_status(200));
  EXPECT_THAT(with_cookie(34'000), AllOf(has_status(431), HasSubstr("cookies have at most 32 kB")));
}

TEST_F(Http, AnswersAreDatedAndRefusalsSayWhatWouldWork) {
  for (const std::string& answer : {ask("GET /"), exchange("hello\r\n\r\n")})
    EXPECT_THAT(answer, ContainsRegex("\nDate: ..., .. ... 2... ..:..:.. GMT\r"));
  EXPECT_THAT(ask("PUT /"), AllOf(has_status(405), has_header("Allow: GET, HEAD")));
  EXPECT_THAT(ask("OPTIONS /api/profile"),
              AllOf(has_status(405), has_header("Allow: GET, HEAD, PATCH, DELETE")));
  for (const char* line : {"GET /api/profile", "GET /metrics"})
    EXPECT_THAT(ask(line), AllOf(has_status(401), has_header(R"(WWW-Authenticate: Bearer realm="Parlor")")));
}

TEST_F(Http, ARateLimitSaysWhenToTryAgain) {
  for (int i = 0; i < 4; ++i) ASSERT_THAT(ask(post_note, as_ann, "One"), has_status(201));
  EXPECT_THAT(ask(post_note, as_ann, "One"), AllOf(has_status(429), has_header("Retry-After: 15")));
  loop.run_for(15s);
  EXPECT_THAT(ask(post_note, as_ann, "One"), has_status(201));
}

TEST_F(Http, VisitorsWhoseProxyAddsAPortHaveALimitEach) {
  const auto arrive = [&](const std::string& hop) {
    return ask("POST /api/profiles", "X-Forwarded-For: " + hop + "\r\n");
  };
  for (const char* hop : {"203.0.113.2:5555", "203.0.113.2:5556", "203.0.113.3:5555", "[2001:db8::1]:443"})
    EXPECT_THAT(arrive(hop), has_status(201)) << hop;
  EXPECT_THAT(arrive("203.0.113.2"), AllOf(has_status(429), has_header("Retry-After: 1800")));
}

TEST_F(Http, ADownloadHasAPlainNameToo) {
  const std::string id = upload("game=toy&kind=note", "Mái \"a/b\"")["id"];
  EXPECT_THAT(ask("GET /api/documents/" + id + "/content"),
              HasSubstr(R"(attachment; filename="M_i _a_b_.txt"; filename*=UTF-8''%4D%C3%A1)"));
}

TEST_F(Http, ABadNumberOrBodyIsNamedAsSuch) {
  const std::string id = upload("game=toy&kind=note", "One")["id"];
  const std::string put = "PUT /api/documents/" + id + "/content?revision=";
  for (const char* revision : {"one", "18446744073709551617"}) {
    EXPECT_THAT(ask(put + revision, as_ann, "Two"),
                AllOf(has_status(400), HasSubstr("number of the revision")));
  }
  EXPECT_THAT(ask("POST /api/rooms", as_ann, R"({"game": "toy",})"), HasSubstr("a comma before }"));
  EXPECT_THAT(ask(post_note, as_ann), HasSubstr("it is empty"));
}

}  // namespace
}  // namespace parlor
