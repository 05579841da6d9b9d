#include "host/quick_play.hpp"

#include <algorithm>
#include <cmath>

#include "host/errors.hpp"
#include "host/host.hpp"

namespace parlor {

namespace {

constexpr std::chrono::seconds loading_margin{3};
constexpr double first_rating_window = 150;
constexpr double window_growth_a_second = 25;

bool is_same_queue(const GameSelection& one, const GameSelection& other) {
  return one.game == other.game && one.options.values() == other.options.values();
}

}  // namespace

QuickPlay::QuickPlay(Host& host)
    : host_(host), timer_(host.loop().timer([this] { pair_lone_duellists(); })) {}

Duration QuickPlay::wait() const { return std::chrono::seconds(host_.policy().quick_wait_seconds); }

TimePoint QuickPlay::closes_at(const WaitingRoom& room) const {
  return room.opened_at + wait() - std::min<Duration>(loading_margin, wait() / 3);
}

void QuickPlay::place(QuickRequest request) {
  placements_.push_back({std::move(request)});
  if (placements_.size() == 1) begin_next();
}

void QuickPlay::begin_next() {
  std::erase_if(waiting_, [&](const WaitingRoom& room) {
    const Listing* listing = host_.find_room(room.code);
    return listing == nullptr || listing->info.summary.phase != Phase::lobby;
  });
  placements_.front().candidates = candidates_for(placements_.front());
  try_next_room();
}

std::deque<std::string> QuickPlay::candidates_for(const Placement& placement) const {
  const QuickRequest& request = placement.request;
  const TimePoint now = host_.loop().now();
  const bool is_rated = is_duel(request.selection);
  std::multimap<double, std::string> ranked;
  for (const WaitingRoom& room : waiting_) {
    if (room.code == placement.from || !is_same_queue(room.selection, request.selection)) continue;
    const double gap = is_rated ? std::abs(room.rating - request.rating) : 0;
    const double window =
        first_rating_window +
        window_growth_a_second * std::chrono::duration<double>(now - room.opened_at).count();
    if (!placement.from.empty()) {
      // An empty room would leave them as alone as they are.
      if (!host_.find_room(room.code)->info.members.empty()) ranked.emplace(gap, room.code);
    } else if (std::ranges::count(room.placed, request.group.people.front()) > 0 &&
               (now < closes_at(room) || request.group.people.size() == 1)) {
      ranked.emplace(-1, room.code);
    } else if (now < closes_at(room) && gap <= window) {
      ranked.emplace(gap, room.code);
    }
  }
  std::deque<std::string> codes;
  for (const auto& [gap, code] : ranked) codes.push_back(code);
  return codes;
}

void QuickPlay::try_next_room() {
  Placement& placement = placements_.front();
  if (placement.candidates.empty()) {
    if (placement.has_opened_room || !placement.from.empty())
      return finish(std::unexpected(refusals::no_room()));
    return open_room();
  }
  const std::string code = placement.candidates.front();
  placement.candidates.pop_front();
  host_.ask_room(
      code,
      [group = placement.request.group](Room& room, const Answer& answer) { answer(room.reserve(group)); },
      [this, code](const Expected<void>& reserved) { reserved ? finish(code) : try_next_room(); });
}

void QuickPlay::open_room() {
  const TimePoint now = host_.loop().now();
  host_.find_or_open_room({.selection = placements_.front().request.selection, .quick_start = now + wait()},
                          [this, now](const std::expected<std::string, NoRoom>& code) {
                            if (code) return on_opened(*code, now);
                            switch (code.error()) {
                              case NoRoom::stopping: return finish(std::unexpected(refusals::stopping()));
                              case NoRoom::host_busy: return finish(std::unexpected(refusals::host_busy()));
                              case NoRoom::database_away:
                                return finish(std::unexpected(refusals::database_away()));
                              default: return finish(std::unexpected(refusals::host_full()));
                            }
                          });
}

void QuickPlay::on_opened(const std::string& code, TimePoint opened_at) {
  Placement& placement = placements_.front();
  waiting_.push_back({code, placement.request.selection, placement.request.rating, opened_at});
  timer_->set(opened_at);
  placement.has_opened_room = true;
  placement.candidates = {code};
  try_next_room();
}

void QuickPlay::finish(const Expected<std::string>& outcome) {
  const QuickRequest request = std::move(placements_.front().request);
  const auto is_in_group = [&](ProfileId profile) {
    return std::ranges::count(request.group.people, profile) > 0;
  };
  for (WaitingRoom& room : waiting_) {
    if (!outcome) break;
    const bool had_some = std::erase_if(room.placed, is_in_group) > 0;
    if (room.code == *outcome) {
      room.placed.insert(room.placed.end(), request.group.people.begin(), request.group.people.end());
    } else if (had_some) {
      const std::string onward = room.code == placements_.front().from ? *outcome : "";
      host_.post_to_room(
          room.code, [group = request.group.people, onward](Room& left) { left.withdraw(group, onward); });
    }
  }
  request.then(outcome);
  // Posted, since a long queue of refusals would otherwise recurse.
  host_.loop().post([this] {
    placements_.pop_front();
    if (!placements_.empty()) begin_next();
  });
}

void QuickPlay::pair_lone_duellists() {
  const TimePoint now = host_.loop().now();
  // One at a time, and on an idle queue: whoever moves changes who is alone.
  if (!placements_.empty()) return timer_->set(now + std::chrono::milliseconds(20));
  TimePoint next = TimePoint::max();
  for (WaitingRoom& room : waiting_) {
    if (room.was_paired || !is_duel(room.selection)) continue;
    next = std::min(next, closes_at(room));
    if (now < closes_at(room)) continue;
    room.was_paired = true;
    const Listing* listing = host_.find_room(room.code);
    if (listing == nullptr || listing->info.summary.phase != Phase::lobby ||
        listing->info.members.size() != 1 || listing->info.summary.places_promised != 1)
      continue;
    placements_.push_back({{room.selection,
                            {.people = {listing->info.members[0].profile.id}},
                            room.rating,
                            [](const Expected<std::string>&) {}},
                           room.code});
    timer_->set(now);
    return begin_next();
  }
  timer_->set(next);
}

}  // namespace parlor
