#include "host/host.hpp"

#include <algorithm>

#include "host/errors.hpp"
#include "host/log.hpp"
#include "host/wall_clock.hpp"

namespace parlor {

namespace {

constexpr std::size_t code_letters = 14;

}  // namespace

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

void Host::remove_expired() {
  std::vector<ProfileId> in_rooms;
  for (const auto& [code, room] : rooms_) {
    for (const MemberInfo& member : room.info.members) in_rooms.push_back(member.profile.id);
  }
  store_.tell([in_rooms, is_public = policy_.is_public](Store& store) {
    store.moderation().remove_expired();
    store.leaderboards().remove_expired(today());
    if (is_public) store.profiles().remove_unused(limits::unused_profile_kept, in_rooms);
  });
  expiry_->set(loop_.now() + std::chrono::hours(1));
}

/// A socket may keep its handle for longer.
Host::~Host() {
  for (auto& [code, room] : rooms_) room.handle->room.reset();
}

std::shared_ptr<RoomHandle> Host::new_handle(LoopThread& home) {
  auto strand = home.strand();
  const RoomContext context{*strand, AsyncStore(*strand, disk_), games_, limits_, ice_servers_, policy_,
                            meters_};
  return std::make_shared<RoomHandle>(RoomHandle{std::move(strand), context, build_});
}

std::expected<std::string, NoRoom> Host::open_room(RoomSetup setup) {
  if (stopping_) return std::unexpected(NoRoom::stopping);
  if (std::ssize(rooms_) >= limits_.rooms) return std::unexpected(NoRoom::host_full);
  if ((setup.start_at_once || setup.quick_start) && !setup.selection.game->has_slow_steps() &&
      lowest_load() >= TickLoad::limit)
    return std::unexpected(NoRoom::host_busy);
  if (!setup.quick_start && !enforce_room_limit(setup.maker)) return std::unexpected(NoRoom::profile_full);

  // Two pages may ask at once for a room to be opened again.
  if (rooms_.contains(setup.code)) return setup.code;
  std::string code = setup.code.empty() ? random_word(code_letters) : setup.code;
  const GameSelection& selection = setup.selection;
  Listing room{.info = {.summary = {.seating = selection.seating(), .join_mode = setup.party.join_mode}},
               .game = find_game(games_, selection.game->id()),
               .pack = selection.pack.id(),
               .number = ++rooms_opened_,
               .maker = setup.maker,
               .world_file = selection.world_file,
               .slot = setup.slot,
               .ticks = std::make_shared<TickTimes>(),
               .join_code = free_join_code(code)};
  room.info.summary.played = selection.game;
  room.info.summary.pack = selection.pack;
  room.info.summary.is_party = setup.party.is_party;
  room.info.summary.is_quick = setup.quick_start.has_value();
  room.home = room.game->has_slow_steps() ? loops_.realtime[room.number % loops_.realtime.size()]
                                          : least_loaded(loops_.realtime);
  room.handle = new_handle(*room.home);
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
    loop_.post([this, code, info = std::move(info)] { rooms_.at(code).info = info; });
  };
  link.claim_slot = [=, this](const SlotKey& slot, Takeover takeover, const HostLink::OnClaimed& then) {
    loop_.post([=, this, answer = on_rooms_loop(then)] { claim_slot(code, slot, takeover, answer); });
  };
  link.switch_game = [=, this](const GameSelection& selection, const Answer& then) {
    loop_.post([=, this, answer = on_rooms_loop(then)] { switch_game(code, selection, answer); });
  };
  link.release_slot = [this, code] {
    loop_.post([this, code] {
      rooms_.at(code).slot.reset();
      ++rooms_.at(code).slot_requests;
    });
  };
  link.on_stuck = [this, code] { loop_.post([this, code] { on_room_stuck(code); }); };
  link.on_finished = [this, weak, code](bool all_saved) {
    weak.lock()->room.reset();
    loop_.post([this, code, all_saved] { on_room_finished(code, all_saved); });
  };
  return link;
}

void Host::find_or_open_room(const RoomSetup& setup, const OnOpened& then) {
  const auto& world = setup.selection.world_file;
  const auto holder = world ? room_in(world->id) : setup.slot ? room_with(*setup.slot) : std::nullopt;
  if (!holder || stopping_) return then(open_room(setup));
  const auto on_asked = [=, this](const Expected<void>& stays) {
    if (stays && rooms_.contains(*holder)) return then(*holder);
    close_room(*holder, Dismissal::idle, [=, this](bool /*all_gone*/) { find_or_open_room(setup, then); });
  };
  const Listing& held = rooms_.at(*holder);
  // A world's room that is left over gives way to one with another pack. One that has people in it stays.
  const bool has_other_pack = world && held.pack != setup.selection.pack.id();
  const bool has_people = std::ranges::any_of(held.info.members, &MemberInfo::connected);
  if (has_other_pack && has_people && setup.selection.pack.game)
    return then(std::unexpected(NoRoom::world_in_use));
  if (held.closing || (has_other_pack && !has_people && !held.info.summary.saves.cannot_save))
    return on_asked(std::unexpected(refusals::no_room()));
  const auto keep_open = [](Room& room, const Answer& done) {
    done(room.keep_open() ? Expected<void>() : std::unexpected(refusals::no_room()));
  };
  ask_room(*holder, keep_open, on_asked);
}

/// A room that nobody is in, as a closed tab leaves behind, gives its world up.
void Host::switch_game(const std::string& code, const GameSelection& selection, const Answer& then) {
  const auto room = rooms_.find(code);
  if (room == rooms_.end()) return;
  const auto& world = selection.world_file;
  if (const auto holder = world ? room_in(world->id) : std::nullopt; holder && *holder != code) {
    if (std::ranges::any_of(rooms_.at(*holder).info.members, &MemberInfo::connected))
      return then(std::unexpected(refusals::world_in_use()));
    return close_room(*holder, Dismissal::taken_over, [=, this](bool gone) {
      gone ? switch_game(code, selection, then) : then(std::unexpected(refusals::unsaved()));
    });
  }
  if (room->second.world_file) maintenance_.run_soon();
  if (world) store_.tell([id = world->id](Store& store) { store.documents().note_played(id); });
  room->second.game = find_game(games_, selection.game->id());
  room->second.pack = selection.pack.id();
  room->second.world_file = world;
  choose_thread(room->second);
  then({});
}

void Host::claim_slot(const std::string& code, const SlotKey& slot, Takeover takeover,
                      const HostLink::OnClaimed& then) {
  Listing& room = rooms_.at(code);
  room.slot.reset();
  const int request = ++room.slot_requests;
  const auto holder = room_with(slot);
  if (!holder) room.slot = slot;
  if (!holder || (takeover == Takeover::no && !rooms_.at(*holder).closing)) return then(holder);
  close_room(*holder, Dismissal::taken_over, [=, this](bool gone) {
    const Listing* waiting = find_room(code);
    if (waiting == nullptr || waiting->slot_requests != request) return;
    gone ? claim_slot(code, slot, takeover, then) : then(holder);
  });
}

/// Closing a tab leaves a room behind for a while, so a profile at its limit loses its oldest such room.
bool Host::enforce_room_limit(ProfileId maker) {
  int made = 0;
  int oldest = std::numeric_limits<int>::max();
  for (const auto& [code, room] : rooms_) {
    if (room.maker != maker || room.closing) continue;
    ++made;
    if (!room.world_file && !room.info.summary.saves.cannot_save &&
        std::ranges::none_of(room.info.members, &MemberInfo::connected))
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

void Host::close_room(const std::string& code, Dismissal why, OnClosed then) {
  close_rooms([named = find_room(code)](const Listing& room) { return &room == named; }, why,
              std::move(then));
}

void Host::stop(Duration grace, const Loop::Callback& then) {
  stopping_ = true;
  store_.space().prepare_to_stop();
  CloseWaiter waiter{.then = [then](bool /*all_gone*/) { then(); }};
  for (const auto& [code, room] : rooms_) {
    waiter.codes.insert(code);
    post_to_room(code, [until = loop_.now() + grace](Room& running) { running.drain(until); });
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
