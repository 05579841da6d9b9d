#include "towers/client/timeline.hpp"

#include <utility>

#include "core/segment.hpp"

namespace parlor::towers {

namespace {

/// A hidden page draws nothing, and should not have a backlog to race through when it is shown again.
constexpr std::size_t most_kept = 24;
/// How far behind the newest scene to stay: half a step, since that is the mean, and a margin for the line.
constexpr Millis margin{50};
/// The share by which playback hurries for each step that it is further behind than that.
constexpr double urgency = 0.15;

bool answers_an_order(const Event& event) { return event.kind <= Event::Kind::called; }

}  // namespace

bool Timeline::add(std::optional<Report> report) {
  if (!report) return false;
  fresh_ = report->match_info.has_value();
  if (!fresh_ && !reports_.empty() && report->scene.tick < newest().tick) return false;
  if (fresh_) {
    match_info_ = std::exchange(report->match_info, std::nullopt);
    reports_.clear();
    moment_ = report->scene.tick;
  }
  if (reports_.empty() || report->scene.tick > newest().tick) {
    reports_.push_back(std::move(*report));
  } else {
    // An order was obeyed between two steps.
    reports_.back().scene = std::move(report->scene);
    answers_.insert(answers_.end(), report->events.begin(), report->events.end());
  }
  return true;
}

bool Timeline::receive(Bytes view) {
  if (!add(read_report(view, match_info_ ? &match_info_->scenario : nullptr))) return false;
  std::vector<Event>& events = reports_.back().events;
  std::ranges::copy_if(events, std::back_inserter(answers_), answers_an_order);
  std::erase_if(events, answers_an_order);
  if (reports_.size() > most_kept) {
    reports_.pop_front();
    answers_.clear();
  }
  return true;
}

bool Timeline::open_segment(Bytes segment) {
  const auto records = split_segment(segment);
  if (!records || !add(read_report(records->front().content, nullptr))) return false;
  return std::ranges::all_of(std::span(*records).subspan(1), [&](const Record& record) {
    return add(read_report(record.content, &match_info_->scenario));
  });
}

bool Timeline::open_saved_game(Bytes saved) { return add(read_saved_game(saved)); }

Showing Timeline::play(Millis passed) {
  const Millis step = Millis(match_info_->scenario.step()) / (1 << newest().haste);
  const double too_far_behind = newest().tick - moment_ - (0.5 + margin / step);
  Showing showing = show(moment_ + passed / step * std::max(0.5, 1 + urgency * too_far_behind), true);
  showing.events.insert(showing.events.end(), answers_.begin(), answers_.end());
  answers_.clear();
  return showing;
}

Showing Timeline::seek(double tick, bool jumped) {
  if (jumped) moment_ = tick;
  return show(tick, false);
}

Showing Timeline::show(double moment, bool live) {
  moment = std::clamp<double>(moment, reports_.front().scene.tick, newest().tick);
  std::vector<Event> events;
  for (const Report& report : reports_) {
    if (report.scene.tick > moment_ && report.scene.tick <= moment)
      events.insert(events.end(), report.events.begin(), report.events.end());
  }
  moment_ = moment;
  while (live && reports_.size() > 1 && reports_[1].scene.tick <= moment) reports_.pop_front();

  const auto next =
      std::ranges::find_if(reports_, [&](const Report& one) { return one.scene.tick > moment; });
  const Scene& from = std::prev(next)->scene;
  const Scene& to = next == reports_.end() ? from : next->scene;
  const auto share = static_cast<float>((moment - from.tick) / std::max(1, to.tick - from.tick));
  return {from, to, share, live ? newest() : from, std::move(events)};
}

}  // namespace parlor::towers
