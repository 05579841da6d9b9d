#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/bytes.hpp"
#include "game/problem.hpp"
#include "game/services.hpp"

namespace SQLite {  // NOLINT(readability-identifier-naming): the library's name.
class Database;
}

namespace parlor {

enum class ProfileId : std::int64_t {};

struct Profile {
  ProfileId id{};
  std::string name;
};

/// Running totals, such as wins and kills, by name.
using Tallies = std::map<std::string, std::int64_t>;

/// The database in the data folder. Use it from one thread at a time. Its methods throw if the disk fails.
class Store {
 public:
  /// Makes the folder if need be, and brings the database up to this version's schema.
  static OrProblem<std::unique_ptr<Store>> open(const std::filesystem::path& folder);

  explicit Store(std::unique_ptr<SQLite::Database> database);
  ~Store();

  Profile add_profile(Bytes token_hash, const std::string& name);
  std::optional<Profile> find_profile(Bytes token_hash);
  void rename_profile(ProfileId profile, const std::string& name);

  void add_tallies(ProfileId profile, const std::string& game, const Tallies& tallies);
  /// By game.
  std::map<std::string, Tallies> tallies(ProfileId profile);

  void save_document(ProfileId owner, const std::string& game, const DocumentName& document, Bytes content);
  std::optional<Buffer> load_document(ProfileId owner, const std::string& game, const DocumentName& document);

 private:
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace parlor
