#include "host/host.hpp"

#include <algorithm>

#include "host/log.hpp"

namespace parlor {

namespace {

constexpr std::size_t code_letters = 14;

}  // namespace

Host::Host(const Loops& loops, Store& store, const Games& games, const Limits& limits,
           const std::string& build, IceServers ice_servers)
    : loop_(loops.front),
      store_(loop_, store),
      games_(games),
      limits_(limits),
      ice_servers_(std::move(ice_servers)) {
  store.space().set_limit(limits.disk_mb * megabyte);
  for (const auto& game : games) meters_.ticks.try_emplace(game->id());
  const auto thread_on = [&](Loop* loop) {
    return RoomThread{{*loop, AsyncStore(*loop, store), limits, ice_servers_, meters_}, build};
  };
  std::ranges::transform(loops.realtime, std::back_inserter(realtime_threads_), thread_on);
  std::ranges::transform(loops.background, std::back_inserter(background_threads_), thread_on);
}

std::expected<std::string, NoRoom> Host::open_room(RoomSetup setup) {
  if (stopping_) return std::unexpected(NoRoom::stopping);
  if (std::ssize(rooms_) >= limits_.rooms) return std::unexpected(NoRoom::host_full);
  if (!enforce_room_limit(setup.maker)) return std::unexpected(NoRoom::profile_full);

  // Two pages may ask at once for a room to be opened again.
  if (rooms_.contains(setup.code)) return setup.code;
  std::string code = setup.code.empty() ? random_word(code_letters) : setup.code;
  RoomThread& room_thread = least_loaded_thread(*setup.game);
  HostLink link = link_for(code, room_thread);
  rooms_[code] = {.info = {.summary = {.seating = setup.game->seating(setup.options)}},
                  .game = setup.game,
                  .number = link.number,
                  .maker = setup.maker,
                  .world_file = setup.world_file,
                  .slot = setup.slot,
                  .ticks = link.ticks,
                  .room_thread = &room_thread};
  log_event(
      Severity::info, "room_opened",
      {{"room", link.number}, {"game", setup.game->id()}, {"profile", std::to_underlying(setup.maker)}});

  room_thread.context.loop.post([&room_thread, code, setup = std::move(setup), link = std::move(link)] {
    room_thread.rooms[code] = std::make_shared<Room>(room_thread.context, setup, link);
  });
  return code;
}

/// Each of its callbacks is called on the room's loop.
HostLink Host::link_for(const std::string& code, RoomThread& room_thread) {
  HostLink link{.number = ++rooms_opened_, .code = code, .ticks = std::make_shared<TickTimes>()};
  link.on_change = [this, code](RoomInfo info) {
    loop_.post([this, code, info = std::move(info)] { rooms_.at(code).info = info; });
  };
  link.claim_slot = [this, &room_thread, code](const SlotKey& slot, Takeover takeover,
                                               HostLink::OnClaimed then) {
    const auto answer = [&room_thread, then = std::move(then)](const std::optional<std::string>& holder) {
      room_thread.context.loop.post([then, holder] { then(holder); });
    };
    loop_.post([=, this] { claim_slot(code, slot, takeover, answer); });
  };
  link.release_slot = [this, code] {
    loop_.post([this, code] {
      rooms_.at(code).slot.reset();
      ++rooms_.at(code).slot_requests;
    });
  };
  link.on_stuck = [this, code] { loop_.post([this, code] { on_room_stuck(code); }); };
  link.on_finished = [this, &room_thread, code](bool all_saved) {
    room_thread.rooms.erase(code);
    loop_.post([this, code, all_saved] { on_room_finished(code, all_saved); });
  };
  return link;
}

void Host::find_or_open_room(const RoomSetup& setup, const OnOpened& then) {
  const auto holder = setup.world_file ? room_in(setup.world_file->id)
                      : setup.slot     ? room_with(*setup.slot)
                                       : std::nullopt;
  if (!holder || stopping_) return then(open_room(setup));
  std::function<void(bool)> answer = [=, this](bool stays) {
    if (stays && rooms_.contains(*holder)) return then(*holder);
    close_room(*holder, Dismissal::idle, [=, this](bool /*all_gone*/) { find_or_open_room(setup, then); });
  };
  if (rooms_.at(*holder).closing) return answer(false);
  RoomThread& room_thread = thread_for(*holder);
  room_thread.context.loop.post([this, &room_thread, holder, answer = std::move(answer)]() mutable {
    const auto room = room_thread.find_room(*holder);
    // Moved, so that whatever the answer owns is destroyed on the front loop.
    loop_.post([answer = std::move(answer), stays = room && room->keep_open()] { answer(stays); });
  });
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

/// Bots cost about as much as people, so a room's load is its number of seats.
RoomThread& Host::least_loaded_thread(const Game& game) {
  const auto seats_in = [this](const RoomThread& room_thread) {
    int seats = 0;
    for (const auto& [code, room] : rooms_)
      seats += room.room_thread == &room_thread ? room.info.summary.seating.seats : 0;
    return seats;
  };
  return *std::ranges::min_element(game.has_slow_steps() ? background_threads_ : realtime_threads_, {},
                                   seats_in);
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

RoomThread& Host::thread_for(std::string_view code) {
  const Listing* room = find_room(code);
  return room != nullptr ? *room->room_thread : background_threads_.front();
}

void Host::post_to_room(const std::string& code, std::function<void(Room&)> work) {
  RoomThread& room_thread = thread_for(code);
  room_thread.context.loop.post([&room_thread, code, work = std::move(work)] {
    if (const auto room = room_thread.find_room(code)) work(*room);
  });
}

void Host::forget_profile(ProfileId profile) {
  for (const auto& [code, room] : rooms_)
    post_to_room(code, [profile](Room& running) { running.forget(profile); });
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
}

}  // namespace parlor
