#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/bytes.hpp"
#include "game/problem.hpp"
#include "store/documents.hpp"

namespace parlor {

/// Running totals, such as wins and kills, by name.
using Tallies = std::map<std::string, std::int64_t>;

/// The database in the data folder. Use it from one thread at a time. Its methods throw if the disk fails.
class Store {
 public:
  /// Makes the folder if need be, and brings the database up to this version's schema.
  static OrProblem<std::unique_ptr<Store>> open(const std::filesystem::path& folder);

  Store(std::unique_ptr<SQLite::Database> database, const std::filesystem::path& files);
  ~Store();

  Profile add_profile(Bytes token_hash, const std::string& name);
  std::optional<Profile> find_profile(Bytes token_hash);
  void rename_profile(ProfileId profile, const std::string& name);

  void add_tallies(ProfileId profile, const std::string& game, const Tallies& tallies);
  /// By game.
  std::map<std::string, Tallies> tallies(ProfileId profile);

  Documents& documents() { return documents_; }

 private:
  std::unique_ptr<SQLite::Database> database_;
  Documents documents_;
};

}  // namespace parlor
