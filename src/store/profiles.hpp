#pragma once

#include <chrono>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/saves.hpp"
#include "store/documents.hpp"

namespace parlor {

struct Profile {
  static constexpr int avatars = 96;

  ProfileId id{};
  std::string name;
  int avatar = 0;
  bool is_introduced = false;  ///< Its person has chosen the name and the avatar, which were made up before.
};

std::optional<Profile> find_profile(Database& database, ProfileId profile);

/// A profile, as the host's owner sees it.
struct Account {
  Profile profile;
  std::int64_t created_at = 0;  ///< In Unix seconds.
  Usage usage;  ///< Replays included.
};

/// A token signs a browser in. A recovery code is typed, to get a profile back.
enum class Credential : bool { token, recovery_code };

/// Profiles, the hashes of their credentials, and their totals.
class Profiles {
 public:
  Profiles(Database& database, Documents& documents, DiskSpace& space)
      : database_(database), documents_(documents), space_(space) {}

  Profile add(const std::string& name);
  void add_credential(ProfileId profile, Bytes hash, Credential kind = Credential::token);
  std::optional<Profile> find(Bytes hash, Credential kind = Credential::token);
  std::optional<Profile> find(ProfileId profile) { return find_profile(database_, profile); }
  void rename(ProfileId profile, const std::string& name, int avatar);
  /// Also deletes everything that the profile has stored, and its name from other people's evenings.
  void remove(ProfileId profile);
  /// Removes those of that age that have never been named, and have played, stored and said nothing. Returns
  /// how many.
  std::int64_t remove_unused(std::chrono::seconds age, std::span<const ProfileId> in_use);
  /// Every row that is about the profile, but for its documents, by table.
  nlohmann::json personal_data(ProfileId profile);
  /// Those who have shared an evening with it, latest first.
  std::vector<Profile> companions_of(ProfileId profile, int most);
  /// Moves all that `from` has, its tokens too, and deletes it. Where both have a save in one slot, the older
  /// becomes a replaced save. No room may have a world or a slot of `from`.
  void merge(ProfileId from, ProfileId into);
  /// Sorted by storage used, and then newest first.
  std::vector<Account> accounts(int most);
  std::int64_t count();

  /// The profile that the owner's link opens.
  std::optional<Profile> owner();
  /// Whether the folder's profiles predate the owner's profile, so that the owner must pick theirs.
  bool owner_undecided();
  void set_owner(ProfileId profile);

  /// By game. `Saves` adds to them.
  std::map<std::string, Tallies> tallies(ProfileId profile);

 private:
  Database& database_;
  Documents& documents_;
  DiskSpace& space_;
};

}  // namespace parlor
