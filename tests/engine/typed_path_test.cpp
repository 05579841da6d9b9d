#include "engine/typed_path.hpp"

#include <gtest/gtest.h>

#include "scratch_folder.hpp"

namespace parlor {
namespace {

TEST(TypedPath, ATildeIsTheHomeFolderUnlessThePathExistsAsWritten) {
  const ScratchFolder base;
  const std::filesystem::path home = typed_path("~", base.path).value();
  EXPECT_TRUE(home.is_absolute());
  EXPECT_EQ(typed_path("~/data", base.path).value(), home / "data");
  EXPECT_EQ(typed_path("a/~", base.path).value(), base.path / "a/~");
  std::filesystem::create_directories(base.path / "~/data");
  EXPECT_EQ(typed_path("~/data", base.path).value(), base.path / "~/data");
  EXPECT_EQ(typed_path("~/other", base.path).value(), home / "other");
}

TEST(TypedPath, OtherShellSyntaxIsRefused) {
  const ScratchFolder base;
  for (const char* text : {"~ann/data", "$HOME/data", "%APPDATA%\\Parlor", "\"/srv/data\""})
    EXPECT_EQ(typed_path(text, base.path).error().message.code, "path_needs_shell") << text;
  EXPECT_EQ(typed_path("C:\temp", base.path).error().message.code, "path_has_control");
  std::filesystem::create_directories(base.path / "$mine");
  EXPECT_EQ(typed_path("$mine/data", base.path).value(), base.path / "$mine/data");
}

}  // namespace
}  // namespace parlor
