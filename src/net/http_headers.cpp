#include "net/http_headers.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/beast/core/string.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <ctime>
#include <utility>

#include "core/bytes.hpp"
#include "net/errors.hpp"
#include "net/target.hpp"

namespace parlor {

namespace beast = boost::beast;
namespace http = beast::http;

namespace {

constexpr const char* content_policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// A weight of zero refuses a coding, and "*" stands for those that are not named.
bool accepts_gzip(const std::string& codings) {
  const auto is_zero_weight = [](const auto& parameter) {
    return beast::iequals(parameter.first, "q") &&
           parameter.second.find_first_not_of("0.") == beast::string_view::npos;
  };
  bool accepts_any = false;
  for (const auto& [coding, parameters] : http::ext_list(codings)) {
    bool accepted = true;
    for (const auto& parameter : parameters) accepted = accepted && !is_zero_weight(parameter);
    if (beast::iequals(coding, "gzip") || beast::iequals(coding, "x-gzip")) return accepted;
    if (coding == "*") accepts_any = accepted;
  }
  return accepts_any;
}

/// `filename` is for clients such as curl that ignore `filename*`. Neither lets a name inject header syntax.
std::string attachment(std::string_view file_name) {
  std::string plain;
  for (const std::uint8_t byte : bytes_of(file_name)) {
    const auto letter = static_cast<char>(byte);
    const bool is_safe = byte >= ' ' && byte <= '~' && !std::string_view(R"("\/%;:*?<>|)").contains(letter);
    const bool continues_a_character = (byte & 0xC0U) == 0x80U;
    if (!continues_a_character) plain += is_safe ? letter : '_';
  }
  return fmt::format(R"(attachment; filename="{}"; filename*=UTF-8''%{:02X})", plain,
                     fmt::join(bytes_of(file_name), "%"));
}

}  // namespace

Expected<Request> to_request(const http::request_header<>& header) {
  auto target = parse_target(std::string(header.target()));
  if (!target) return std::unexpected(errors::bad_target());
  const std::size_t hosts = header.count(http::field::host);
  if (hosts > 1 || (hosts == 0 && header.version() >= 11)) return std::unexpected(errors::bad_host_count());
  // With any other coding, where the body ends and the next request begins is unknown.
  const std::string coding = joined_lines(header, "Transfer-Encoding");
  if (!coding.empty() && !beast::iequals(coding, "chunked"))
    return std::unexpected(errors::bad_transfer_coding());
  return Request{
      .method = header.method() == http::verb::head ? "GET" : std::string(header.method_string()),
      .path = std::move(target->path),
      .host = target->authority.empty() ? std::string(header[http::field::host]) : target->authority,
      .origin = std::string(header[http::field::origin]),
      .authorization = std::string(header[http::field::authorization]),
      .owner_key = std::string(header["Parlor-Owner-Key"]),
      .accepts_gzip = accepts_gzip(joined_lines(header, "Accept-Encoding")),
      .query = std::move(target->query),
      .cookies = joined_lines(header, "Cookie", ';'),
      .node_key = std::string(header["Parlor-Node-Key"])};
}

std::string joined_lines(const http::fields& fields, const char* name, char separator) {
  std::string all;
  for (auto [line, end] = fields.equal_range(name); line != end; ++line) {
    if (!all.empty()) all += separator;
    all += std::string(line->value());
  }
  return all;
}

void set_headers(http::response_header<>& header, const Response& response) {
  header.result(std::to_underlying(response.status));
  header.set(http::field::date, http_date());
  header.set(http::field::content_type, response.type);
  header.set(http::field::cache_control, response.cache);
  header.set(http::field::vary, "Accept-Encoding");
  header.set("Content-Security-Policy", content_policy);
  header.set("Referrer-Policy", "same-origin");
  header.set("X-Content-Type-Options", "nosniff");
  if (response.gzipped) header.set(http::field::content_encoding, "gzip");
  if (!response.file_name.empty())
    header.set(http::field::content_disposition, attachment(response.file_name));
  if (!response.set_cookie.empty()) header.set(http::field::set_cookie, response.set_cookie);
  if (!response.node.empty()) header.set("Parlor-Node", response.node);
  if (response.status == Status::method_not_allowed) header.set(http::field::allow, response.allow);
  if (response.status == Status::unauthorized)
    header.set(http::field::www_authenticate, R"(Bearer realm="Parlor")");
  if (response.status == Status::too_many || response.status == Status::unavailable)
    header.set(http::field::retry_after, std::to_string(response.retry_after.count()));
}

std::string http_date() {
  return fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr)));
}

}  // namespace parlor
