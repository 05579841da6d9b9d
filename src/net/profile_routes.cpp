// Creating profiles, and signing a browser in.

#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "engine/nickname.hpp"
#include "host/errors.hpp"
#include "host/text.hpp"
#include "host/wall_clock.hpp"
#include "net/document_storage.hpp"
#include "net/errors.hpp"
#include "net/room_answers.hpp"

namespace parlor {

namespace {

/// The longest cookie lifetime that browsers allow. Each visit renews it.
constexpr int cookie_seconds = 400 * 24 * 3600;

struct SignedIn {
  Profile profile;
  std::string token;
};

SignedIn with_new_token(Store& store, const Profile& profile) {
  return {profile, issue_token(store, profile.id)};
}

Profile add_profile(Store& store) {
  Random random(random_seed());
  return store.profiles().add(nickname(random));
}

json describe_with_token(const SignedIn& who, Store& store) {
  json object = describe(who.profile, store);
  object["token"] = who.token;
  return object;
}

/// Answers with a refusal and returns false if the caller's address has created too many.
bool may_add_profile(const Call& call) {
  if (call.site->rate_limits.profiles.spend(call.request->address, call.site->host.loop().now())) return true;
  call.reply(over_rate(*call.request, refusals::profile_rate(), call.site->host.limits().profiles()));
  return false;
}

void post_profiles(const Call& call) {
  if (!may_add_profile(call)) return;
  call.answer_from_store([address = call.request->address](Store& store) {
    if (const auto until = store.moderation().restrictions({}, address).banned_until)
      return banned_until(until);
    return Call::json_response(describe_with_token(with_new_token(store, add_profile(store)), store),
                               Status::created);
  });
}

void get_profile(const Call& call) {
  call.answer_from_store(
      [profile = call.profile](Store& store) { return Call::json_response(describe(profile, store)); });
}

void patch_profile(const Call& call) {
  const bool keeps_name = call.body.contains("avatar") && !call.body.contains("name");
  const auto name = keeps_name ? call.profile.name : tidy_text(call.text("name"), limits::name_length);
  if (!name) return call.fail(Status::bad_request, refusals::bad_name(limits::name_length));
  if (*name != call.profile.name) {
    if (call.site->host.policy().words.forbids(*name))
      return call.fail(Status::bad_request, refusals::bad_words());
    if (const auto until = call.restrictions.muted_until)
      return call.fail(Status::forbidden, refusals::muted(minutes_until(until)));
  }
  const json avatar = call.body.value("avatar", json(call.profile.avatar));
  if (!avatar.is_number_integer() || avatar < 0 || avatar >= Profile::avatars)
    return call.bad_request(errors::bad_avatar(Profile::avatars - 1));
  call.answer_from_store([renamed = Profile{call.profile.id, *name, avatar.get<int>(), true}](Store& store) {
    store.profiles().rename(renamed.id, renamed.name, renamed.avatar);
    return Call::json_response(describe(renamed, store));
  });
}

/// Named per data folder, so that hosts which take turns at one address keep separate cookies.
std::string cookie_name(const Store& store) { return "parlor-" + store.id(); }

std::string cookie_in(const Request& request, const std::string& name) {
  std::vector<std::string> cookies;
  for (std::string& cookie :
       boost::split(cookies, request.cookies, [](char letter) { return letter == ';'; })) {
    boost::trim(cookie);
    if (cookie.starts_with(name + "=")) return cookie.substr(name.size() + 1);
  }
  return {};
}

/// The credentials that a browser presents.
struct BrowserCredentials {
  std::shared_ptr<const Request> request;
  std::vector<std::string> tokens;
  bool from_owner = false;
  bool by_owner_link = false;
  bool may_add = false;  ///< A new profile may be made for it.
};

/// The profiles that match its tokens and then its cookie, without duplicates.
std::vector<SignedIn> matching_profiles(Store& store, const BrowserCredentials& credentials) {
  std::vector<std::string> tokens = credentials.tokens;
  tokens.push_back(cookie_in(*credentials.request, cookie_name(store)));
  std::vector<SignedIn> known;
  for (const std::string& token : tokens) {
    const auto profile = store.profiles().find(hash_secret(token));
    if (profile &&
        std::ranges::none_of(known, [&](const SignedIn& one) { return one.profile.id == profile->id; }))
      known.push_back({*profile, token});
  }
  return known;
}

/// Moves the owner's profile to the front. If there is none yet, the browser's own profile becomes it.
void put_owner_first(Store& store, std::vector<SignedIn>& known) {
  const auto owner = store.profiles().owner();
  if (!owner) {
    if (known.empty()) known.push_back(with_new_token(store, add_profile(store)));
    return store.profiles().set_owner(known[0].profile.id);
  }
  auto own = std::ranges::find(known, owner->id, [](const SignedIn& one) { return one.profile.id; });
  if (own == known.end()) own = known.insert(own, with_new_token(store, *owner));
  std::rotate(known.begin(), own, own + 1);
}

/// Nothing if the browser has no profile and `may_add` is false.
std::optional<Response> sign_in(Store& store, const BrowserCredentials& credentials) {
  std::vector<SignedIn> known = matching_profiles(store, credentials);
  if (credentials.from_owner && store.profiles().owner_undecided()) {
    if (known.empty() || store.profiles().count() > 1) {
      return Call::json_response(
          {{"owner_undecided", true}, {"id", known.empty() ? 0 : std::to_underlying(known[0].profile.id)}});
    }
    put_owner_first(store, known);
  } else if (credentials.from_owner && (credentials.by_owner_link || known.empty())) {
    put_owner_first(store, known);
  } else if (known.empty()) {
    if (!credentials.may_add) return std::nullopt;
    if (const auto until = store.moderation().restrictions({}, credentials.request->address).banned_until)
      return banned_until(until);
    known.push_back(with_new_token(store, add_profile(store)));
  }

  json answer = describe_with_token(known[0], store);
  const auto owner = store.profiles().owner();
  answer["owners"] = owner && owner->id == known[0].profile.id;
  answer["others"] = json::array();
  for (const auto& [profile, token] : std::span(known).subspan(1))
    answer["others"].push_back(
        {{"id", std::to_underlying(profile.id)}, {"name", profile.name}, {"token", token}});
  Response response = Call::json_response(answer);
  // With no Path it is sent only to this route's folder, under whatever path a proxy serves that.
  response.set_cookie =
      fmt::format("{}={};Max-Age={};HttpOnly;SameSite=Strict{}", cookie_name(store), known[0].token,
                  cookie_seconds, credentials.request->origin.starts_with("https:") ? ";Secure" : "");
  return response;
}

/// Calls `next` if the newcomer needs no invitation, or has a room's or a world's link or an open short code.
void check_invitation(const Call& call, const std::function<void(const Call&)>& next) {
  const Host& host = call.site->host;
  if (!call.site->needs_invitation(*call.request) || host.find_room(call.text("room")) != nullptr)
    return next(call);
  const auto can_reopen = [hash = hash_secret(call.text("room")), link = call.text("link")](Store& store) {
    const auto room = store.rooms().find(hash);
    return (room && !room->makers_only) || store.world_links().with_code(link);
  };
  const auto check_links = [can_reopen, next](const Call& asking) {
    asking.ask_store<bool>(can_reopen, [next](const Call& self, bool is_invited) {
      is_invited ? next(self) : self.fail(Status::forbidden, refusals::not_invited());
    });
  };
  if (!call.body.contains("short_code")) return check_links(call);
  with_short_code(call, call.body["short_code"], [=, &host](const Call& self, const std::string& code) {
    host.find_room(code)->info.summary.join_mode == JoinMode::open ? next(self) : check_links(self);
  });
}

void open_session(const Call& call) {
  BrowserCredentials credentials{.request = call.request,
                                 .from_owner = call.from_owner(),
                                 .by_owner_link = call.body.value("owner", json()) == true};
  for (const json& token : call.body.value("tokens", json::array())) {
    if (token.is_string()) credentials.tokens.push_back(token);
  }
  call.ask_store<std::optional<Response>>(
      [credentials](Store& store) { return sign_in(store, credentials); },
      [credentials](const Call& self, const std::optional<Response>& response) {
        if (response) return self.reply(*response);
        BrowserCredentials new_visitor = credentials;
        new_visitor.may_add = true;
        check_invitation(self, [new_visitor](const Call& invited) {
          if (!may_add_profile(invited)) return;
          invited.answer_from_store(
              [new_visitor](Store& store) { return sign_in(store, new_visitor).value(); });
        });
      });
}

void put_owners_profile(const Call& call) {
  const json chosen = call.body.value("profile", json(false));
  if (!chosen.is_null() && !chosen.is_number_integer())
    return call.bad_request(errors::profile_not_an_id_or_null());
  call.answer_from_store([chosen](Store& store) {
    const auto profile =
        chosen.is_null() ? add_profile(store) : store.profiles().find(ProfileId{chosen.get<std::int64_t>()});
    if (!profile) return no_such_profile();
    store.profiles().set_owner(profile->id);
    return Call::json_response(describe(*profile, store));
  });
}

}  // namespace

constinit const RouteTable profile_routes{
    {"POST", "/api/profiles", Caller::invited, post_profiles},
    {"GET", "/api/profile", Caller::banned_too, get_profile},
    {"PATCH", "/api/profile", Caller::profile, patch_profile},
    {"POST", "/api/session/open", Caller::anybody, open_session},
    {"PUT", "/api/owner/profile", Caller::owner, put_owners_profile},
};

}  // namespace parlor
