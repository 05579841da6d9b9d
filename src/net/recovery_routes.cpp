// Getting an earlier profile back, by a recovery code or the owner's approval. The profile that the visitor
// has now is merged into the earlier one, unless it is somebody else's who shares the browser: the visitor
// then gets a token of their own. The owner's profile is never merged away.

#include "host/log.hpp"
#include "host/text.hpp"
#include "net/document_storage.hpp"
#include "net/errors.hpp"
#include "net/forwarding.hpp"

namespace parlor {

namespace {

constexpr std::size_t max_claims = 50;
constexpr std::chrono::minutes claim_lifetime{2};
constexpr int max_accounts_searched = 20'000;
constexpr std::size_t max_candidates = 5;

void merge_profiles(const Call& call, ProfileId from, ProfileId into) {
  const auto merge = [from, into](Store& store) -> OrRefusal<Response> {
    const auto earlier = store.profiles().find(into);
    if (!earlier) return std::unexpected(no_such_profile());
    store.profiles().merge(from, into);
    log_event(Severity::info, "profiles_merged",
              {{"from", std::to_underlying(from)}, {"to", std::to_underlying(into)}});
    return Call::json_response(describe(*earlier, store));
  };
  const auto answer = [from, into](const Call& self, const Response& merged) {
    self.site->claims.erase(from);
    from == into ? self.reply(merged) : forget_profile(self, from, Erasure::no, merged);
  };
  close_rooms(call, from == into ? RoomFilter{} : RoomFilter{.profile = from}, Dismissal::merged,
              Unsaved::keep_trying, [=](const Call& self) { self.ask_store<Response>(merge, answer); });
}

bool is_owners(Store& store, ProfileId profile) {
  const auto owner = store.profiles().owner();
  return owner && owner->id == profile;
}

bool wants_merge(const Call& call) { return call.body.value("merge", json()) != false; }

void answer_with_token(const Call& call, ProfileId earlier) {
  call.answer_from_store([earlier](Store& store) {
    const auto profile = store.profiles().find(earlier);
    if (!profile) return no_such_profile();
    json answer = describe(*profile, store);
    answer.update({{"state", "approved"}, {"token", issue_token(store, earlier)}});
    return Call::json_response(answer);
  });
}

void post_recovery_code(const Call& call) {
  call.answer_from_store(
      [profile = call.profile.id, code = recovery_code_for(bearer_token(*call.request))](Store& store) {
        store.profiles().add_credential(profile, hash_recovery_code(code), Credential::recovery_code);
        return Call::json_response({{"code", code}});
      });
}

void post_recover(const Call& call) {
  struct Found {
    std::optional<Profile> earlier;
    bool may_merge = false;
  };
  const auto find = [hash = hash_recovery_code(call.text("code")), caller = call.profile.id](Store& store) {
    return Found{store.profiles().find(hash, Credential::recovery_code), !is_owners(store, caller)};
  };
  call.ask_store<Found>(find, [](const Call& self, const Found& found) {
    if (!found.earlier) return self.fail(Status::not_found, refusals::bad_code());
    if (!found.may_merge || !wants_merge(self)) return answer_with_token(self, found.earlier->id);
    merge_profiles(self, self.profile.id, found.earlier->id);
  });
}

Claims& live_claims(const Call& call) {
  const TimePoint now = call.site->host.loop().now();
  std::erase_if(call.site->claims,
                [now](const auto& entry) { return now - entry.second.renewed_at > claim_lifetime; });
  return call.site->claims;
}

/// The page repeats this while it waits. Once the claim is approved, its token opens another profile than
/// `from`.
void put_claim(const Call& call) {
  const json from = call.body.value("from", json());
  if (!from.is_number_integer()) return call.bad_request(errors::from_not_an_id());
  if (from != std::to_underlying(call.profile.id)) return call.succeed({{"state", "approved"}});
  Claims& claims = live_claims(call);
  if (claims.size() >= max_claims && !claims.contains(call.profile.id))
    return call.fail(Status::too_many, refusals::claims_full());
  Claim& claim = claims[call.profile.id];
  if (const auto granted = claim.granted) {
    claims.erase(call.profile.id);
    return answer_with_token(call, *granted);
  }
  claim = {call.profile, tidy_text(call.text("name"), limits::name_length).value_or(""),
           call.site->host.loop().now(), wants_merge(call), claim.declined};
  call.succeed({{"state", claim.declined ? "declined" : "waiting"}});
}

/// A declined claim stays until it expires, so that the owner cannot be asked repeatedly.
void withdraw_claim(const Call& call) {
  std::erase_if(live_claims(call),
                [&](const auto& entry) { return entry.first == call.profile.id && !entry.second.declined; });
  call.succeed(json::object());
}

void get_claims(const Call& call) {
  std::vector<Claim> waiting;
  for (const auto& [id, claim] : live_claims(call)) {
    if (!claim.declined && !claim.granted) waiting.push_back(claim);
  }
  if (waiting.empty()) return call.succeed({{"claims", json::array()}});
  call.answer_from_store([waiting](Store& store) {
    std::multimap<std::string, Account> by_name;
    for (const Account& account : store.profiles().accounts(max_accounts_searched))
      by_name.emplace(fold_case(account.profile.name), account);
    json all = json::array();
    for (const Claim& claim : waiting) {
      json candidates = json::array();
      for (auto [one, end] = by_name.equal_range(fold_case(claim.earlier_name)); one != end; ++one) {
        if (one->second.profile.id != claim.claimant.id && candidates.size() < max_candidates)
          candidates.push_back(describe(one->second));
      }
      all.push_back({{"id", std::to_underlying(claim.claimant.id)},
                     {"name", claim.claimant.name},
                     {"earlier_name", claim.earlier_name},
                     {"candidates", candidates}});
    }
    return Call::json_response({{"claims", all}});
  });
}

/// The claim in the route's path. If there is none, it answers with a refusal and returns null.
Claim* named_claim(const Call& call) {
  Claims& claims = live_claims(call);
  const auto found = claims.find(id_from<ProfileId>(call.names[0]));
  if (found != claims.end()) return &found->second;
  call.fail(Status::not_found, refusals::no_claim());
  return nullptr;
}

void approve_claim(const Call& call) {
  const json earlier = call.body.value("profile", json());
  if (!earlier.is_number_integer()) return call.bad_request(errors::profile_not_an_id());
  const auto check = [asker = id_from<ProfileId>(call.names[0])](Store& store) {
    return is_owners(store, asker);
  };
  call.ask_store<bool>(
      check, [into = ProfileId{earlier.get<std::int64_t>()}](const Call& self, bool asker_is_owner) {
        Claim* claim = named_claim(self);
        if (claim == nullptr) return;
        if (claim->merges && !asker_is_owner) return merge_profiles(self, claim->claimant.id, into);
        claim->granted = into;
        self.succeed(json::object());
      });
}

void decline_claim(const Call& call) {
  if (Claim* claim = named_claim(call)) {
    claim->declined = true;
    call.succeed(json::object());
  }
}

}  // namespace

constinit const RouteTable recovery_routes{
    {"POST", "/api/profile/recovery-code", Caller::profile, post_recovery_code},
    {"POST", "/api/profile/recover", Caller::profile, post_recover},
    {"PUT", "/api/profile/claim", Caller::profile, put_claim, Body::json, Home::coordinator},
    {"DELETE", "/api/profile/claim", Caller::profile, withdraw_claim, Body::json, Home::coordinator},
    {"GET", "/api/owner/claims", Caller::owner, get_claims, Body::json, Home::coordinator},
    {"POST", "/api/owner/claims/*", Caller::owner, approve_claim, Body::json, Home::coordinator},
    {"DELETE", "/api/owner/claims/*", Caller::owner, decline_claim, Body::json, Home::coordinator},
};

}  // namespace parlor
