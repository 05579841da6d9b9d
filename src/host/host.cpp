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
      records_(loop_, store),
      games_(games),
      limits_(limits),
      ice_servers_(std::move(ice_servers)) {
  store.space().set_limit(limits.disk_mb * megabyte);
  for (const auto& game : games) meters_.ticks.try_emplace(game->id());
  const auto wing_on = [&](Loop* loop) {
    return RoomThread{{*loop, AsyncStore(*loop, store), limits, ice_servers_, meters_}, build};
  };
  std::ranges::transform(loops.punctual, std::back_inserter(punctual_), wing_on);
  std::ranges::transform(loops.bursty, std::back_inserter(bursty_), wing_on);
}

std::expected<std::string, NoRoom> Host::open_room(RoomSetup setup) {
  if (stopping_) return std::unexpected(NoRoom::stopping);
  if (std::ssize(rooms_) >= limits_.rooms) return std::unexpected(NoRoom::host_full);
  if (!make_way_for(setup.maker)) return std::unexpected(NoRoom::profile_full);

  // Two pages may ask at once for a room to be opened again.
  if (rooms_.contains(setup.code)) return setup.code;
  std::string code = setup.code.empty() ? random_word(code_letters) : setup.code;
  RoomThread& room_thread = quietest_wing(*setup.game);
  RoomCallbacks ties = ties_for(code, room_thread);
  rooms_[code] = {.card = {.summary = {.seating = setup.game->seating(setup.options)}},
                  .game = setup.game,
                  .number = ties.number,
                  .maker = setup.maker,
                  .world_file = setup.world_file,
                  .slot = setup.slot,
                  .ticks = ties.ticks,
                  .room_thread = &room_thread};
  log_event(
      Severity::info, "room_opened",
      {{"room", ties.number}, {"game", setup.game->id()}, {"profile", std::to_underlying(setup.maker)}});

  room_thread.context.loop.post([&room_thread, code, setup = std::move(setup), ties = std::move(ties)] {
    room_thread.rooms[code] = std::make_shared<Room>(room_thread.context, setup, ties);
  });
  return code;
}

/// Each of its callbacks is called on the room's loop.
RoomCallbacks Host::ties_for(const std::string& code, RoomThread& room_thread) {
  RoomCallbacks ties{.number = ++rooms_opened_, .code = code, .ticks = std::make_shared<TickTimes>()};
  ties.on_change = [this, code](RoomCard card) {
    loop_.post([this, code, card = std::move(card)] { rooms_.at(code).card = card; });
  };
  ties.claim_slot = [this, &room_thread, code](const SlotKey& slot, Takeover takeover,
                                               RoomCallbacks::OnClaimed then) {
    const auto answer = [&room_thread, then = std::move(then)](const std::optional<std::string>& holder) {
      room_thread.context.loop.post([then, holder] { then(holder); });
    };
    loop_.post([=, this] { claim_slot(code, slot, takeover, answer); });
  };
  ties.release_slot = [this, code] {
    loop_.post([this, code] {
      rooms_.at(code).slot.reset();
      ++rooms_.at(code).slot_requests;
    });
  };
  ties.on_stuck = [this, code] { loop_.post([this, code] { note_stuck(code); }); };
  ties.on_finished = [this, &room_thread, code](bool all_saved) {
    room_thread.rooms.erase(code);
    loop_.post([this, code, all_saved] { forget(code, all_saved); });
  };
  return ties;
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
  RoomThread& room_thread = wing_for(*holder);
  room_thread.context.loop.post([this, &room_thread, holder, answer = std::move(answer)]() mutable {
    const auto room = room_thread.find_room(*holder);
    // Moved, so that whatever the answer owns is destroyed on the front loop.
    loop_.post([answer = std::move(answer), stays = room && room->await_return()] { answer(stays); });
  });
}

void Host::claim_slot(const std::string& code, const SlotKey& slot, Takeover takeover,
                      const RoomCallbacks::OnClaimed& then) {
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
bool Host::make_way_for(ProfileId maker) {
  int made = 0;
  int oldest = std::numeric_limits<int>::max();
  for (const auto& [code, room] : rooms_) {
    if (room.maker != maker || room.closing) continue;
    ++made;
    if (!room.world_file && !room.card.summary.cannot_save &&
        std::ranges::none_of(room.card.members, &MemberCard::connected))
      oldest = std::min(oldest, room.number);
  }
  if (made < limits_.rooms_per_profile) return true;
  close_rooms([oldest](const Listing& room) { return room.number == oldest; }, Dismissal::idle);
  return oldest <= rooms_opened_;
}

/// Bots cost about as much as people, so a room weighs its seats.
RoomThread& Host::quietest_wing(const Game& game) {
  const auto seats_in = [this](const RoomThread& room_thread) {
    int seats = 0;
    for (const auto& [code, room] : rooms_)
      seats += room.room_thread == &room_thread ? room.card.summary.seating.seats : 0;
    return seats;
  };
  return *std::ranges::min_element(game.has_slow_steps() ? bursty_ : punctual_, {}, seats_in);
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

RoomThread& Host::wing_for(std::string_view code) {
  const Listing* room = find_room(code);
  return room != nullptr ? *room->room_thread : bursty_.front();
}

void Host::visit_room(const std::string& code, std::function<void(Room&)> work) {
  RoomThread& room_thread = wing_for(code);
  room_thread.context.loop.post([&room_thread, code, work = std::move(work)] {
    if (const auto room = room_thread.find_room(code)) work(*room);
  });
}

void Host::forget_profile(ProfileId profile) {
  for (const auto& [code, room] : rooms_)
    visit_room(code, [profile](Room& running) { running.forget(profile); });
}

void Host::close_rooms(const Wanted& wanted, Dismissal why, OnClosed then, Unsaved unsaved) {
  CloseWaiter waiter{.then = std::move(then), .gives_up = unsaved == Unsaved::keep_trying};
  for (auto& [code, room] : rooms_) {
    if (!wanted(room)) continue;
    room.closing = true;
    waiter.codes.insert(code);
    visit_room(code, [why, unsaved](Room& running) { running.close(why, unsaved); });
  }
  if (waiter.then) await(std::move(waiter));
}

void Host::close_room(const std::string& code, Dismissal why, OnClosed then) {
  close_rooms([named = find_room(code)](const Listing& room) { return &room == named; }, why,
              std::move(then));
}

void Host::stop(Duration grace, const Loop::Callback& then) {
  stopping_ = true;
  records_.space().prepare_to_stop();
  CloseWaiter waiter{.then = [then](bool /*all_gone*/) { then(); }};
  for (const auto& [code, room] : rooms_) {
    waiter.codes.insert(code);
    visit_room(code, [until = loop_.now() + grace](Room& running) { running.wind_down(until); });
  }
  await(std::move(waiter));
}

void Host::await(CloseWaiter waiter) {
  if (waiter.codes.empty()) return loop_.post([then = std::move(waiter.then)] { then(true); });
  close_waiters_.push_back(std::move(waiter));
}

void Host::note_stuck(const std::string& code) {
  rooms_.at(code).closing = false;
  for (CloseWaiter& waiter : std::exchange(close_waiters_, {})) {
    if (waiter.gives_up && waiter.codes.contains(code)) {
      loop_.post([then = std::move(waiter.then)] { then(false); });
    } else {
      close_waiters_.push_back(std::move(waiter));
    }
  }
}

void Host::forget(const std::string& code, bool all_saved) {
  rooms_unsaved_ += all_saved ? 0 : 1;
  if (rooms_.at(code).world_file) upkeep_.run_soon();
  log_event(Severity::info, "room_closed", {{"room", rooms_.at(code).number}});
  rooms_.erase(code);
  for (CloseWaiter& waiter : std::exchange(close_waiters_, {})) {
    waiter.codes.erase(code);
    await(std::move(waiter));
  }
}

}  // namespace parlor
