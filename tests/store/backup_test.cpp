#include "store/backup.hpp"

#include <gmock/gmock.h>

#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/errors.hpp"
#include "engine/file_bytes.hpp"
#include "engine/world_file.hpp"
#include "scratch_folder.hpp"
#include "store/sqlite.hpp"
#include "voxel/game.hpp"
#include "voxel/io/world_file.hpp"

namespace parlor {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string read_all(const fs::path& path) { return read_bytes(path, fs::file_size(path)).value(); }
void write_all(const fs::path& path, std::string_view content) {
  std::ofstream(path, std::ios::binary) << content;
}

std::set<std::string> files_under(const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(folder))
    names.insert(utf8_of(entry.path().lexically_relative(folder)));
  return names;
}

/// A running host's folder, with just the columns that every version of the database has.
class BackingUp : public testing::Test {
 protected:
  BackingUp() {
    games.push_back(voxel::make_game());
    fs::create_directories(data / "documents");
    database.emplace(data / "parlor.sqlite");
    database->run_script(R"(
      PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; PRAGMA user_version = 1;
      CREATE TABLE profiles (id INTEGER PRIMARY KEY, name TEXT);
      CREATE TABLE documents (owner, game, kind, name, bytes, recording, file);
      INSERT INTO profiles VALUES (1, 'Ann');
      INSERT INTO documents VALUES (1, 'dungeon', 'run', 'Run', 9, 0, ''))");
  }

  fs::path add(const std::string& kind, const std::string& name, std::string_view content) {
    const std::string file = name + "." + kind;
    database->execute("INSERT INTO documents VALUES (1, 'voxel', ?, ?, ?, 0, ?)", kind, name,
                      static_cast<std::int64_t>(content.size()), file);
    write_all(data / "documents" / file, content);
    return data / "documents" / file;
  }

  std::vector<std::string> problems_of_backup() {
    const Backup backup = back_up(data, copy, games).value();
    documents = backup.documents;
    std::vector<std::string> texts;
    for (const Error& one : backup.problems) texts.push_back(one.text());
    return texts;
  }

  [[nodiscard]] int chunks_in(const fs::path& file) const {
    return games[0]->file_kinds()[0].inspect_at(file).value()["chunks"];
  }

  ScratchFolder folder;
  fs::path data = folder.path / "data";
  fs::path copy = folder.path / "copy";
  Games games;
  std::optional<Sqlite> database;
  std::string world{text_of(voxel::WorldFile(voxel::new_world("W", {.land = voxel::Land::flat})).bytes())};
  std::int64_t documents = 0;
};

TEST_F(BackingUp, ARunningHostIsCopiedWithWhatIsInItsLogs) {
  add("replay", "a", "recorded");
  auto open = voxel::WorldFile::open(add("world", "b", world));
  open.save(open.info(), {{{}, voxel::Chunk()}});
  EXPECT_THAT(problems_of_backup(), IsEmpty());
  EXPECT_EQ(documents, 3);
  EXPECT_THAT(files_under(copy),
              ElementsAre("documents", "documents/a.replay", "documents/b.world", "parlor.sqlite"));
  EXPECT_EQ(read_all(copy / "documents/a.replay"), "recorded");
  EXPECT_EQ(chunks_in(copy / "documents/b.world"), 1);
}

TEST_F(BackingUp, AKilledHostsFolderIsNotChanged) {
  const std::string main_file = read_all(data / "parlor.sqlite");
  add("world", "b", world);
  const std::string log = read_all(data / "parlor.sqlite-wal");
  database.reset();
  write_all(data / "parlor.sqlite", main_file);
  write_all(data / "parlor.sqlite-wal", log);
  const auto before = files_under(data);
  EXPECT_THAT(problems_of_backup(), IsEmpty());
  EXPECT_EQ(documents, 2);
  EXPECT_EQ(files_under(data), before);
  EXPECT_TRUE(read_all(data / "parlor.sqlite") == main_file && read_all(data / "parlor.sqlite-wal") == log);
}

TEST_F(BackingUp, EachBadFileIsNamedAndWhatIsLeftOfItIsKept) {
  fs::remove(add("world", "a", world));
  write_all(add("world", "b", "") += "-wal", "its log");
  add("world", "c", world.substr(0, world.size() - 4096));
  add("world", "d", world.substr(0, world.size() - 1));
  add("world", "e", std::string(world).replace(world.size() - 4096, 4096, 4096, 0));
  fs::resize_file(add("replay", "f", "recorded"), 3);
  fs::remove(add("replay", "g", "recorded"));
  add("world", "sound", world);
  EXPECT_THAT(
      problems_of_backup(),
      ElementsAre(R"(world "a" of "Ann" (documents/a.world): its file is missing)",
                  HasSubstr("b.world): its file is empty"),
                  HasSubstr("c.world): its file is damaged or cut short"),
                  HasSubstr("d.world): its file is cut short"), HasSubstr("e.world): its file is damaged"),
                  HasSubstr("f.replay): its file is cut short, at 3 of 8 bytes"),
                  HasSubstr("g.replay): its file is missing")));
  EXPECT_EQ(documents, 9);
  EXPECT_EQ(files_under(copy / "documents"), files_under(data / "documents"));
  for (const char* file : {"b.world-wal", "c.world", "d.world", "f.replay"})
    EXPECT_TRUE(read_all(copy / "documents" / file) == read_all(data / "documents" / file)) << file;
  EXPECT_EQ(chunks_in(copy / "documents/e.world"), 0);
}

TEST_F(BackingUp, ARecordingThatHasNoFileYetIsNoProblem) {
  fs::remove(add("replay", "a", ""));
  add("replay", "b", "");
  database->run_script("UPDATE documents SET recording = 1 WHERE kind = 'replay'");
  EXPECT_THAT(problems_of_backup(), IsEmpty());
}

/// Does something while the first of its files is being checked.
class Interrupter final : public Game, public WorldFileFormat {
 public:
  explicit Interrupter(std::function<void()> action) : action_(std::move(action)) {}

  [[nodiscard]] std::string_view id() const override { return "voxel"; }
  [[nodiscard]] std::string_view title() const override { return id(); }
  [[nodiscard]] std::vector<OptionSpec> options() const override { return {}; }
  [[nodiscard]] Seating seating(const Options& /*options*/) const override { return {}; }
  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& /*setup*/,
                                                       Services& /*services*/) const override {
    return std::unexpected(errors::foreign("it cannot be played"));
  }
  [[nodiscard]] GameOrErrors with_rules(const RulesFile& /*file*/) const override {
    return std::unexpected(Errors{});
  }
  [[nodiscard]] const WorldFileFormat* world_file_format() const override { return this; }
  [[nodiscard]] std::string_view world_file_kind() const override { return "world"; }
  [[nodiscard]] std::vector<FileKind> file_kinds() const override {
    return {{.name = "world", .validate_at = [this](const fs::path& /*file*/) {
               action_();
               return Findings{};
             }}};
  }

 private:
  std::function<void()> action_;
};

TEST_F(BackingUp, ADocumentThatIsDeletedMeanwhileIsLeftOutQuietly) {
  add("world", "a", world);
  const fs::path later = add("world", "b", world);
  games[0] = std::make_unique<Interrupter>([&] {
    EXPECT_FALSE(fs::exists(copy / "parlor.sqlite")) << "an unfinished copy must not pass for a data folder";
    database->run_script("DELETE FROM documents WHERE name = 'b'");
    fs::remove(later);
  });
  EXPECT_THAT(problems_of_backup(), IsEmpty());
  EXPECT_EQ(documents, 2);
  EXPECT_THAT(files_under(copy), ElementsAre("documents", "documents/a.world", "parlor.sqlite"));
}

TEST_F(BackingUp, WithADamagedDatabaseEveryFileIsStillCopied) {
  add("world", "a", world);
  database.reset();
  const std::string sound = read_all(data / "parlor.sqlite");
  for (const std::string& content :
       {std::string(), sound.substr(0, 4096), std::string(sound).replace(4096, 4096, 4096, 0)}) {
    write_all(data / "parlor.sqlite", content);
    fs::remove_all(copy);
    EXPECT_THAT(problems_of_backup(), ElementsAre(HasSubstr("parlor.sqlite: its file is")));
    EXPECT_EQ(files_under(copy), files_under(data));
  }
}

TEST_F(BackingUp, TheTargetMustBeNewOrEmpty) {
  fs::create_directories(copy / "lost+found");
  EXPECT_THAT(problems_of_backup(), IsEmpty());
  EXPECT_THAT(back_up(data, copy, games).error().text(), HasSubstr("already exists"));
  EXPECT_TRUE(fs::exists(copy / "parlor.sqlite"));
  EXPECT_TRUE(back_up(copy, folder.path / "deep" / "down" / "", games));
  EXPECT_THAT(back_up(folder.path, folder.path / "other", games).error().text(),
              HasSubstr("not a data folder"));
}

#ifndef _WIN32

TEST_F(BackingUp, TheCopyIsAsPrivateAsTheSource) {
  fs::permissions(data, fs::perms::owner_all);
  EXPECT_THAT(problems_of_backup(), IsEmpty());
  EXPECT_EQ(fs::status(copy).permissions(), fs::perms::owner_all);
}

TEST_F(BackingUp, AFullTargetFailsAndIsLeftAsItWas) {
  const auto back_up_to_small_disk = [&] {
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{36'000, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const auto backup = back_up(data, copy, games);
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    return backup ? "" : backup.error().text();
  };
  add("world", "b", world);
  EXPECT_THAT(back_up_to_small_disk(), HasSubstr("b.world cannot be written"));
  EXPECT_FALSE(fs::exists(copy));
  add("replay", "a", std::string(100'000, 'x'));
  fs::create_directory(copy);
  EXPECT_THAT(back_up_to_small_disk(), HasSubstr("a.replay cannot be written"));
  EXPECT_THAT(files_under(copy), IsEmpty());
}

#endif

}  // namespace
}  // namespace parlor
