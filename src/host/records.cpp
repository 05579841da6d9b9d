#include "host/records.hpp"

#include "game/nickname.hpp"
#include "host/log.hpp"
#include "host/secrets.hpp"

namespace parlor {

namespace {

constexpr std::size_t token_letters = 32;

}  // namespace

void Records::add_profile(Then<NewProfile> then) {
  const auto add = [](Store& store) {
    Random random(random_seed());
    const std::string token = random_word(token_letters);
    return NewProfile{store.add_profile(hash_secret(token), nickname(random)), token};
  };
  ask<NewProfile>(add, std::move(then));
}

void Records::find_profile(std::string_view token, Then<std::optional<Profile>> then) {
  ask<std::optional<Profile>>([hash = hash_secret(token)](Store& store) { return store.find_profile(hash); },
                              std::move(then));
}

void Records::add_tallies(ProfileId profile, std::string game, Tallies tallies) {
  tell([profile, game = std::move(game), tallies = std::move(tallies)](Store& store) {
    store.add_tallies(profile, game, tallies);
  });
}

void Records::tell(std::function<void(Store&)> work) {
  const auto query = [work = std::move(work)](Store& store) {
    work(store);
    return true;
  };
  ask<bool>(query, [](const OrProblem<bool>& /*logged_if_it_failed*/) {});
}

Problem Records::report(const std::exception& failure) {
  log_event(Severity::error, "storage_failed", {{"cause", failure.what()}});
  return {.message = "the host could not use its data folder"};
}

}  // namespace parlor
