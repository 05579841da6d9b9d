#include "host/host.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "host/errors.hpp"
#include "host/log.hpp"
#include "host/wall_clock.hpp"

namespace parlor {

Host::Host(Loops loops, Store& store, const Games& games, const Limits& limits, std::string build,
           IceServers ice_servers, Policy policy)
    : loops_(std::move(loops)),
      loop_(loops_.front),
      disk_(store),
      store_(loop_, store),
      games_(games),
      limits_(limits),
      ice_servers_(std::move(ice_servers)),
      policy_(std::move(policy)),
      build_(std::move(build)) {
  store.space().set_limit(limits.disk_mb * megabyte);
  for (const auto& game : games) meters_.ticks.try_emplace(game->id());
  for (const LoopThread* thread : loops_.realtime) loads_.try_emplace(thread);
  expiry_->set(loop_.now());
}

std::vector<ProfileId> Host::members() const {
  std::vector<ProfileId> all;
  for (const auto& [code, room] : rooms_) {
    for (const MemberInfo& member : room.info.members) all.push_back(member.profile.id);
  }
  return all;
}

void Host::remove_expired() {
  store_.tell([](Store& store) {
    store.moderation().remove_expired();
    store.leaderboards().remove_expired(today());
    store.rooms().remove_expired();
    if (store.is_shared()) store.directory().remove_expired();
  });
  if (policy_.is_public)
    remove_unused_profiles(members(), cluster_ ? cluster_->nodes() : std::vector<Node>());
  expiry_->set(loop_.now() + std::chrono::hours(1));
}

void Host::remove_unused_profiles(std::vector<ProfileId> in_rooms, std::vector<Node> to_ask) {
  if (to_ask.empty()) {
    return store_.tell(
        [in_rooms](Store& store) { store.profiles().remove_unused(limits::unused_profile_kept, in_rooms); });
  }
  const NodeId next = to_ask.back().id;
  to_ask.pop_back();
  cluster_->ask(next, "members", nlohmann::json::object(), [=, this](const nlohmann::json& answer) mutable {
    if (answer.is_null()) return;
    for (const ProfileId member : answer.at("members")) in_rooms.push_back(member);
    remove_unused_profiles(std::move(in_rooms), std::move(to_ask));
  });
}

/// A socket may keep its handle for longer.
Host::~Host() {
  for (auto& [code, room] : rooms_) room.handle->room.reset();
}

std::shared_ptr<RoomHandle> Host::new_handle(LoopThread& home, Fence fence) {
  auto strand = home.strand();
  const RoomContext context{
      *strand, AsyncStore(*strand, disk_, fence), games_, limits_, ice_servers_, policy_, meters_};
  return std::make_shared<RoomHandle>(RoomHandle{std::move(strand), context, build_});
}

std::expected<std::string, NoRoom> Host::open_room(RoomSetup setup, const Lease& lease) {
  if (stopping_) return std::unexpected(NoRoom::stopping);
  if (std::ssize(rooms_) >= limits_.rooms) return std::unexpected(NoRoom::host_full);
  if ((setup.start_at_once || setup.quick_start) && !setup.selection.game->has_slow_steps() &&
      lowest_load() >= TickLoad::limit)
    return std::unexpected(NoRoom::host_busy);
  if (!setup.quick_start && !enforce_room_limit(setup.maker)) return std::unexpected(NoRoom::profile_full);

  // Two pages may ask at once for a room to be opened again.
  if (rooms_.contains(setup.code)) return setup.code;
  std::string code = setup.code.empty() ? new_room_code() : setup.code;
  const GameSelection& selection = setup.selection;
  Listing room{.info = {.summary = {.seating = selection.seating(), .join_mode = setup.party.join_mode}},
               .game = find_game(games_, selection.game->id()),
               .pack = selection.pack.id(),
               .number = ++rooms_opened_,
               .maker = setup.maker,
               .world_file = selection.world_file,
               .slot = setup.slot,
               .ticks = std::make_shared<TickTimes>(),
               .join_code = cluster_ ? lease.join_code : free_join_code(code),
               .fence = lease.fence};
  room.info.summary.played = selection.game;
  room.info.summary.pack = selection.pack;
  room.info.summary.is_party = setup.party.is_party;
  room.info.summary.is_quick = setup.quick_start.has_value();
  room.home = room.game->has_slow_steps() ? loops_.realtime[room.number % loops_.realtime.size()]
                                          : least_loaded(loops_.realtime);
  room.handle = new_handle(*room.home, lease.fence);
  choose_thread(room);
  log_event(Severity::info, "room_opened",
            {{"room", room.number}, {"game", room.game->id()}, {"profile", std::to_underlying(setup.maker)}});

  room.handle->strand->post([handle = room.handle, link = link_for(code, room), setup = std::move(setup)] {
    handle->room = std::make_unique<Room>(handle->context, setup, link);
  });
  rooms_.emplace(code, std::move(room));
  return code;
}

/// It is derived from the room's code, so that it is the same after a restart without being stored.
std::string Host::free_join_code(const std::string& code) const {
  for (int attempt = 0;; ++attempt) {
    std::string digits = join_code_for(code, attempt);
    const auto has_it = [&](const Listings::value_type& entry) { return entry.second.join_code == digits; };
    if (std::ranges::none_of(rooms_, has_it)) return digits;
  }
}

/// Each of its callbacks is called on the room's loop. The listing keeps the handle until the room has gone.
HostLink Host::link_for(const std::string& code, const Listing& room) {
  HostLink link{.number = room.number,
                .code = code,
                .join_code = room.join_code,
                .ticks = room.ticks,
                .load = &loads_.at(room.home)};
  const std::weak_ptr<RoomHandle> weak = room.handle;
  const auto on_rooms_loop = [weak](const auto& then) {
    return [handle = weak.lock(), then](const auto& result) {
      handle->strand->post([then, result] { then(result); });
    };
  };
  link.on_change = [this, code](RoomInfo info) {
    loop_.post([this, code, info = std::move(info)] {
      rooms_.at(code).info = info;
      publish(code, rooms_.at(code));
    });
  };
  link.claim_slot = [=, this](const SlotKey& slot, Takeover takeover, const HostLink::OnClaimed& then) {
    loop_.post([=, this, answer = on_rooms_loop(then)] { claim_slot(code, slot, takeover, answer); });
  };
  link.switch_game = [=, this](const GameSelection& selection, const Answer& then) {
    loop_.post([=, this, answer = on_rooms_loop(then)] { switch_game(code, selection, answer); });
  };
  link.release_slot = [this, code] { loop_.post([this, code] { release_slot(rooms_.at(code)); }); };
  link.on_stuck = [this, code] { loop_.post([this, code] { on_room_stuck(code); }); };
  link.on_finished = [this, weak, code](bool all_saved) {
    weak.lock()->room.reset();
    loop_.post([this, code, all_saved] { on_room_finished(code, all_saved); });
  };
  return link;
}

/// Closing a tab leaves a room behind for a while, so a profile at its limit loses its oldest such room.
bool Host::enforce_room_limit(ProfileId maker) {
  int made = 0;
  int oldest = std::numeric_limits<int>::max();
  for (const auto& [code, room] : rooms_) {
    if (room.maker != maker || room.closing) continue;
    ++made;
    if (!room.world_file && !room.info.summary.saves.cannot_save && !room.has_people())
      oldest = std::min(oldest, room.number);
  }
  if (made < limits_.rooms_per_profile) return true;
  close_rooms([oldest](const Listing& room) { return room.number == oldest; }, Dismissal::idle);
  return oldest <= rooms_opened_;
}

double Host::lowest_load() const {
  double lowest = std::numeric_limits<double>::max();
  for (const auto& [thread, load] : loads_) lowest = std::min(lowest, load.share(loop_.now()));
  return lowest;
}

/// By the measured load, in coarse steps, and then by seats, which also count the rooms that have not
/// started.
LoopThread* Host::least_loaded(const std::vector<LoopThread*>& threads) const {
  return *std::ranges::min_element(threads, {}, [this](const LoopThread* thread) {
    int seats = 0;
    for (const auto& [code, room] : rooms_)
      seats += room.thread == thread ? room.info.summary.seating.seats : 0;
    constexpr int steps = 4;
    const auto load = loads_.find(thread);
    const double share = load != loads_.end() ? load->second.share(loop_.now()) : 0;
    return std::pair(static_cast<int>(steps * share / TickLoad::limit), seats);
  });
}

void Host::choose_thread(Listing& room) const {
  room.thread = room.game->has_slow_steps() ? least_loaded(loops_.background) : room.home;
  room.handle->strand->move_to(*room.thread);
}

const Listing* Host::find_room(std::string_view code) const {
  const auto found = rooms_.find(code);
  return found == rooms_.end() ? nullptr : &found->second;
}

std::optional<std::string> Host::room_in(std::string_view document) const {
  for (const auto& [code, room] : rooms_) {
    if (room.world_file && room.world_file->id == document) return code;
  }
  return std::nullopt;
}

std::optional<std::string> Host::room_with(const SlotKey& slot) const {
  for (const auto& [code, room] : rooms_) {
    if (room.slot == slot) return code;
  }
  return std::nullopt;
}

std::optional<std::string> Host::room_with_join_code(std::string_view digits) const {
  for (const auto& [code, room] : rooms_) {
    if (room.join_code == digits && room.info.summary.join_mode != JoinMode::closed) return code;
  }
  return std::nullopt;
}

std::shared_ptr<RoomHandle> Host::handle_for(std::string_view code) const {
  const Listing* room = find_room(code);
  return room != nullptr ? room->handle : no_room_;
}

void Host::post_to_room(const std::string& code, std::function<void(Room&)> work) const {
  const auto handle = handle_for(code);
  handle->strand->post([handle, work = std::move(work)] {
    if (handle->room) work(*handle->room);
  });
}

/// `then` stays on the front loop, since it may own a connection.
void Host::ask_room(const std::string& code, std::function<void(Room&, const Answer&)> work, Answer then) {
  if (!rooms_.contains(code)) return then(std::unexpected(refusals::no_room()));
  const int question = ++questions_asked_;
  questions_[question] = {code, std::move(then)};
  post_to_room(code, [this, question, work = std::move(work)](Room& room) {
    work(room, [this, question](const Expected<void>& outcome) {
      loop_.post([this, question, outcome] { answer(question, outcome); });
    });
  });
}

void Host::answer(int question, const Expected<void>& outcome) {
  if (const auto asked = questions_.extract(question)) asked.mapped().then(outcome);
}

void Host::forget_profile(ProfileId profile, Erasure erasure) {
  for (const auto& [code, room] : rooms_)
    post_to_room(code, [=](Room& running) { running.forget(profile, erasure); });
}

void Host::review_restrictions() {
  for (const auto& [code, room] : rooms_) post_to_room(code, &Room::review_restrictions);
}

void Host::close_rooms(const Predicate& wanted, Dismissal why, OnClosed then, Unsaved unsaved) {
  CloseWaiter waiter{.then = std::move(then), .fails_if_stuck = unsaved == Unsaved::keep_trying};
  for (auto& [code, room] : rooms_) {
    if (!wanted(room)) continue;
    room.closing = true;
    waiter.codes.insert(code);
    post_to_room(code, [why, unsaved](Room& running) { running.close(why, unsaved); });
  }
  if (waiter.then) add_waiter(std::move(waiter));
}

void Host::close_rooms(const RoomFilter& wanted, Dismissal why, OnClosed then, Unsaved unsaved) {
  // A room that a profile made may be saving a friend's game.
  const auto saves_for_another = [&](const Listing& room) {
    return unsaved == Unsaved::discard && room.maker == wanted.profile && room.slot &&
           room.slot->owner != room.maker;
  };
  close_rooms(saves_for_another, why);
  close_rooms([&](const Listing& room) { return room.matches(wanted) && !saves_for_another(room); }, why,
              std::move(then), unsaved);
}

void Host::close_room(const std::string& code, Dismissal why, OnClosed then) {
  close_rooms([named = find_room(code)](const Listing& room) { return &room == named; }, why,
              std::move(then));
}

void Host::stop(Duration grace, const Loop::Callback& then) {
  stopping_ = true;
  store_.space().prepare_to_stop();
  if (cluster_) {
    cluster_->renew();
    last_write_->set(loop_.now() + grace + limits::last_save_attempts);
  }
  CloseWaiter waiter{.then = [this, then](bool /*all_gone*/) {
    cluster_ ? store_.after_writes([this, then] { cluster_->leave(then); }) : then();
  }};
  const Dismissal why = cluster_ ? Dismissal::moved : Dismissal::stopping;
  for (const auto& [code, room] : rooms_) {
    waiter.codes.insert(code);
    post_to_room(code, [until = loop_.now() + grace, why](Room& running) { running.drain(until, why); });
  }
  add_waiter(std::move(waiter));
}

void Host::add_waiter(CloseWaiter waiter) {
  if (waiter.codes.empty()) return loop_.post([then = std::move(waiter.then)] { then(true); });
  close_waiters_.push_back(std::move(waiter));
}

void Host::on_room_stuck(const std::string& code) {
  rooms_.at(code).closing = false;
  for (CloseWaiter& waiter : std::exchange(close_waiters_, {})) {
    if (waiter.fails_if_stuck && waiter.codes.contains(code)) {
      loop_.post([then = std::move(waiter.then)] { then(false); });
    } else {
      close_waiters_.push_back(std::move(waiter));
    }
  }
}

void Host::on_room_finished(const std::string& code, bool all_saved) {
  rooms_unsaved_ += all_saved ? 0 : 1;
  if (rooms_.at(code).world_file) maintenance_.run_soon();
  log_event(Severity::info, "room_closed", {{"room", rooms_.at(code).number}});
  release_lease(rooms_.at(code).fence);
  rooms_.erase(code);
  for (CloseWaiter& waiter : std::exchange(close_waiters_, {})) {
    waiter.codes.erase(code);
    add_waiter(std::move(waiter));
  }
  for (const auto& [question, asked] : questions_) {
    if (asked.room == code)
      loop_.post([this, question] { answer(question, std::unexpected(refusals::no_room())); });
  }
}

}  // namespace parlor
