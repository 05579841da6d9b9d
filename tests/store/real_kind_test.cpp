#include "store/real_kind.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "cli/games.hpp"
#include "engine/zip.hpp"
#include "store/file_kinds.hpp"

namespace parlor {
namespace {

TEST(RealKind, AFileGivenAsAnyOtherKindIsNamed) {
  const Games games = all_games();
  const auto made = [&](const char* game, const char* kind) {
    return std::string(text_of(find_kind(games, game, kind)->create(nlohmann::json::object()).value()));
  };
  const std::map<std::string, std::pair<const char*, std::string>> samples{
      {"world", {"voxel", made("voxel", "world")}},
      {"tiled-map", {"dungeon", made("dungeon", "tiled-map")}},
      {"tower-map", {"towers", "3 3 3 7\n0 0 0 0\n"}},
      {"formation", {"calabash", R"({"kind": "formation", "version": 1, "name": "Line",
                        "cells": ["a1", "a2", "a3", "a4", "a5", "a6", "a7", "a8", "a9"]})"}}};
  for (const auto& [wanted, own] : samples) {
    const FileKind kind = find_kind(games, own.first, wanted).value();
    for (const auto& [name, sample] : samples) {
      const auto error = other_kind(games, kind, sample.second);
      ASSERT_EQ(error.has_value(), name != wanted) << name << " as " << wanted;
      if (error) EXPECT_TRUE(error->text().starts_with("it is a " + name + ";")) << error->text();
    }
    const auto code = [&](std::string_view content) {
      return other_kind(games, kind, content).value().message.code;
    };
    EXPECT_EQ(code(""), "empty_file");
    EXPECT_EQ(code("\x1F\x8B\x08"), "packed_file");
    EXPECT_EQ(code("\x89PNG\r\n"), "picture_file");
    EXPECT_EQ(code(text_of(write_zip({{"[Content_Types].xml", {1}}}))), "formatted_document");
    EXPECT_EQ(code("# Mine\nversion = 1\ngame = 'towers'\n"), "is_a_rules_file");
    EXPECT_FALSE(other_kind(games, kind, "anything else"));
  }
  const Buffer zip = write_zip({{"notes.txt", {1}}});
  EXPECT_EQ(other_kind(games, *find_kind(games, "towers", "tower-map"), text_of(zip)).value().message.code,
            "is_a_zip");
  EXPECT_FALSE(other_kind(games, *find_kind(games, "dungeon", "tiled-map"), text_of(zip)));
}

}  // namespace
}  // namespace parlor
