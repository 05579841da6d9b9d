#include "host/round.hpp"

namespace parlor {

MatchRunner* Round::find(std::uint8_t channel) {
  const auto found = std::ranges::find(matches, channel, &MatchRunner::channel);
  return found == matches.end() ? nullptr : &*found;
}

MatchRunner* Round::next_to_step() {
  MatchRunner* first = nullptr;
  TimePoint earliest = TimePoint::max();
  for (MatchRunner& match : matches) {
    const auto due = match.next_step_at();
    if (!due || *due >= earliest) continue;
    first = &match;
    earliest = *due;
  }
  return first;
}

std::vector<MatchRunner*> Round::running(const MatchRunner* after) {
  std::vector<MatchRunner*> all;
  std::size_t before = 0;
  for (MatchRunner& match : matches) {
    if (!match.is_over()) all.push_back(&match);
    if (&match == after) before = all.size();
  }
  std::ranges::rotate(all, all.begin() + static_cast<std::ptrdiff_t>(before));
  return all;
}

Duration Round::mean_tick_time() const {
  Duration sum{};
  for (const MatchRunner& match : matches) sum += match.mean_tick_time();
  return sum;
}

std::vector<PersonResult> Round::results(Unfinished unfinished) const {
  const auto can_be_ranked = [](const PersonResult& one) {
    return one.standing.place > 0 || one.standing.score;
  };
  std::vector<PersonResult> all;
  int number = 0;
  for (const MatchRunner& match : matches) {
    ++number;
    const bool counts = match.is_decided() || match.is_in_world() ||
                        (unfinished == Unfinished::count && !match.has_save() &&
                         std::ranges::any_of(match.results(), can_be_ranked));
    for (const PersonResult& result : match.results()) {
      if (counts && result.seat) all.emplace_back(result).match = number;
    }
  }
  return all;
}

}  // namespace parlor
