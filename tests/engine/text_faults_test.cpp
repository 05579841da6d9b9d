#include "engine/text_faults.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/toml_file.hpp"

namespace parlor {
namespace {

using namespace std::string_literals;
using Faults = std::vector<std::pair<std::string, std::string>>;

/// Its place, and the code of its innermost cause.
std::string place_and_cause(const Error& error) {
  const auto& arguments = error.message.arguments;
  const Error& cause = !arguments.empty() && arguments[0].second.error ? *arguments[0].second.error : error;
  return place_text(error.place) + ": " + std::string(cause.message.code);
}

TEST(TextFaults, TomlErrorsNameTheirLineAndCause) {
  for (const auto& [line, cause] : Faults{
           {R"(data = "C:\Users\me")", "lone_backslash"},
           {R"(data = "D:\games")", "lone_backslash"},
           {"data = \"saves\\\"\n", "lone_backslash"},
           {"data = “saves”", "curly_quote"},
           {"data = \"saves”\n", "curly_quote"},
           {"rules = [‘a’]", "curly_quote"},
           {"port\u00A0= 80", "odd_character"},
           {"port = –1", "odd_character"},
           {"port ＝ 80", "odd_character"},
           {"data = \"saves\n", "open_quote"},
           {"data = 'saves\n", "open_quote"},
           {"data = /srv/parlor", "toml_bad_value"},
           {"host = 0.0.0.0", "toml_bad_value"},
           {"no-open = True", "toml_bad_value"},
           {"speed = 3,5", "toml_bad_value"},
           {"port =\n", "toml_bad_value"},
           {"port = 99999999999999999999", "huge_number"},
           {"port: 80", "toml_bad_line"},
           {"max rooms = 5", "toml_bad_line"},
           {"; a comment", "toml_bad_line"},
           {"rules = ['a' 'b']", "toml_bad_list"},
           {"[my table]", "toml_bad_heading"},
           {"a = 1\rb = 2\r", "toml_bare_return"},
           {"version = 2", "toml_duplicate"},
           {"# \xEF\xF0\xE0\xE2", "not_utf8"},
       }) {
    const auto table = parse_toml("version = 1\r\n" + line, Quoting::none);
    ASSERT_FALSE(table) << line;
    EXPECT_EQ(place_and_cause(table.error()), "line 2: " + cause) << line;
  }
}

TEST(TextFaults, JsonErrorsNameTheirLineAndCause) {
  for (const auto& [rest, cause] : Faults{
           {R"("a": 1, })", "json_trailing_comma"},
           {R"("a": [1,]})", "json_trailing_comma"},
           {"// mine\n}", "json_comment"},
           {"'a': 1}", "json_needs_quotes"},
           {"name: 1}", "json_needs_quotes"},
           {"“a”: 1}", "curly_quote"},
           {"\"a\": \"b”\n}", "curly_quote"},
           {"\"a\"：1}", "odd_character"},
           {"\"a\": \"b\n}", "open_quote"},
           {R"("a": "art\wall.png"})", "lone_backslash"},
           {R"("a": "art\up.png"})", "lone_backslash"},
           {R"("a": 1 "b": 2})", "json_out_of_place"},
           {R"("a": [1)", "json_cut_short"},
           {R"("a": 1e999})", "huge_number"},
           {"\"a\": \"\xEF\xF0\xE0\xE2\"}", "not_utf8"},
       }) {
    EXPECT_EQ(place_and_cause(json_fault("{\n" + rest).value()), "line 2: " + cause) << rest;
  }
  EXPECT_EQ(place_and_cause(json_fault("[\"" + std::string(200, 'a') + "\",]").value()),
            "line 1, column 205: json_trailing_comma");
  EXPECT_EQ(place_and_cause(json_fault("```json\n{}").value()), "line 1: json_bad_start");
}

TEST(TextFaults, AFileInAnotherEncodingOrFormatIsNamedAsSuch) {
  for (const auto& [content, fault] : Faults{
           {"\xFF\xFEv\0=\0"s, "line 1: in_utf16"},
           {"\xFE\xFF\0v\0="s, "line 1: in_utf16"},
           {"v\0=\0"s, "line 1: in_utf16"},
           {R"({\rtf1\ansi port = 80})", ": formatted_document"},
           {"PK\3\4" + std::string(26, '\0') + "[Content_Types].xml" + std::string(300'000, 'x'),
            ": formatted_document"},
           {"\n<!DOCTYPE html>", ": web_page"},
           {"SQLite format 3\0"s, ": not_text"},
       }) {
    EXPECT_EQ(place_and_cause(parse_toml(content).error()), fault);
    EXPECT_EQ(place_and_cause(json_fault(content).value()), fault);
  }
}

TEST(TextFaults, NotepadsByteOrderMarkIsNoFault) {
  EXPECT_EQ(parse_toml("\xEF\xBB\xBFport = 80\r\n").value()["port"], 80);
  EXPECT_FALSE(json_fault("\xEF\xBB\xBF{}\r\n"));
}

TEST(TextFaults, ALibrarysExceptionIsPutInPlainWords) {
  const auto full = std::make_error_code(std::errc::no_space_on_device);
  EXPECT_EQ(error_of(std::filesystem::filesystem_error("cannot copy", "from", "to", full)).text(),
            "to: the disk is full");
  EXPECT_EQ(error_of(std::bad_alloc()).message.code, "out_of_memory");
  const auto wrong_type = attempt([]() -> Expected<int> { return nlohmann::json("a").get<int>(); });
  EXPECT_EQ(wrong_type.error().message.code, "unexpected_json");
}

}  // namespace
}  // namespace parlor
