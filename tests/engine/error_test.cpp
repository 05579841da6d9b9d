#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "engine/error_json.hpp"
#include "engine/errors.hpp"

namespace parlor {
namespace {

TEST(Errors, AreRenderedWithTheirPlaceAndArguments) {
  const Error error = errors::not_in_range({.min = 0.1F, .max = 1e6});
  EXPECT_EQ(error.text(), "must be a number from 0.1 to 1000000");
  EXPECT_EQ(error.at({places::line(12), places::key("player.speed")}).text(),
            "line 12, player.speed: must be a number from 0.1 to 1000000");
}

TEST(Errors, DoNotTakeBracesInAnArgumentForAPlaceholder) {
  EXPECT_EQ(errors::cannot_write({.path = "{cause}", .cause = "{path}"}).text(),
            "{cause} cannot be written: {path}");
}

TEST(Errors, KeepTheirCodeWhenThrown) {
  const auto thrown = attempt([]() -> Expected<void> { throw Exception(errors::file_too_large(4)); });
  EXPECT_EQ(thrown.error().message.code, "file_too_large");
  const auto foreign = attempt([]() -> Expected<void> { throw std::runtime_error("no luck"); });
  EXPECT_EQ(foreign.error().message.code, "foreign");
  EXPECT_EQ(foreign.error().text(), "no luck");
}

TEST(Errors, AreListedInFactsInEnglishAndWithNestedCodes) {
  nlohmann::json facts;
  put_errors(facts, "warnings", {});
  put_errors(facts, "problems",
             {errors::nested(errors::file_too_large(4).at({places::line(2)})).at({places::file("a.toml")})});
  EXPECT_EQ(facts, nlohmann::json::parse(R"({
    "warnings": [],
    "problems": ["a.toml: line 2: it is larger than 4 MB"],
    "errors": {"problems": [{
      "code": "nested",
      "message": "a.toml: line 2: it is larger than 4 MB",
      "place": [{"code": "file", "args": {"path": "a.toml"}}],
      "args": {"cause": {"code": "file_too_large", "args": {"mb": "4"},
                         "message": "line 2: it is larger than 4 MB",
                         "place": [{"code": "line", "args": {"line": "2"}}]}}}]}})"));
}

TEST(Errors, WithInvalidUtf8CanStillBeSent) {
  EXPECT_EQ(nlohmann::json::parse(error_json_text(errors::foreign("a\xFF")))["message"], "a\uFFFD");
}

}  // namespace
}  // namespace parlor
