#include "host/async_store.hpp"

#include "host/errors.hpp"
#include "host/log.hpp"
#include "host/secrets.hpp"

namespace parlor {

std::string issue_token(Store& store, ProfileId profile) {
  constexpr std::size_t letters = 32;
  std::string token = random_word(letters);
  store.profiles().add_credential(profile, hash_secret(token));
  return token;
}

void AsyncStore::find_visitor(std::string_view token, std::string address,
                              Then<std::optional<Visitor>> then) {
  const auto find = [hash = hash_secret(token), address = std::move(address)](Store& store) {
    return store.profiles().find(hash).transform([&](const Profile& profile) {
      return Visitor{profile, address, store.moderation().restrictions(profile.id, address)};
    });
  };
  ask<std::optional<Visitor>>(find, std::move(then));
}

void AsyncStore::tell(std::function<void(Store&)> work) {
  const auto query = [work = std::move(work)](Store& store) {
    work(store);
    return true;
  };
  ask<bool>(query, [](const Expected<bool>& /*result*/) {});
}

Error AsyncStore::report(Store& store, const std::exception& failure) {
  store.recover_from_failed_write();
  if (dynamic_cast<const LeaseLost*>(&failure) != nullptr) {
    log_event(Severity::info, "write_fenced");
  } else {
    log_event(Severity::error, "storage_failed", {{"cause", failure.what()}});
  }
  return errors::storage_failed();
}

}  // namespace parlor
