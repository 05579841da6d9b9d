#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "store/documents.hpp"

namespace parlor {

/// Running totals, such as wins and kills, by name.
using Tallies = std::map<std::string, std::int64_t>;

/// A profile, as the host's owner sees it.
struct Account {
  Profile profile;
  std::int64_t created_at = 0;  ///< In Unix seconds.
  Usage usage;  ///< Replays included.
};

/// A token signs a browser in. A recovery code is typed, to get a profile back.
enum class Credential : bool { token, recovery_code };

/// People, the hashes of the secrets that they are known by, and their totals.
class Profiles {
 public:
  Profiles(SQLite::Database& database, Documents& documents, DiskSpace& space)
      : database_(database), documents_(documents), space_(space) {}

  Profile add(const std::string& name);
  void add_credential(ProfileId profile, Bytes hash, Credential kind = Credential::token);
  std::optional<Profile> find(Bytes hash, Credential kind = Credential::token);
  std::optional<Profile> find(ProfileId profile);
  void rename(ProfileId profile, const std::string& name);
  /// With all that it keeps.
  void remove(ProfileId profile);
  /// Moves all that `from` has, its tokens too, and deletes it. Where both have a save in one slot, the older
  /// becomes a replaced save. No room may have a world or a slot of `from`.
  void merge(ProfileId from, ProfileId into);
  /// Those that have the most, and then the newest.
  std::vector<Account> accounts(int most);
  std::int64_t count();

  /// The profile that the owner's link opens.
  std::optional<Profile> owner();
  /// Whether the folder had profiles before it could have an owner's, so that the owner must say which it is.
  bool owner_undecided();
  void set_owner(ProfileId profile);

  void add_tallies(ProfileId profile, const std::string& game, const Tallies& tallies);
  /// By game.
  std::map<std::string, Tallies> tallies(ProfileId profile);

 private:
  SQLite::Database& database_;
  Documents& documents_;
  DiskSpace& space_;
};

}  // namespace parlor
