#include "towers/client/timeline.hpp"

#include <utility>

namespace parlor::towers {

namespace {

/// A hidden page draws nothing, and should not have a backlog to race through when it is shown again.
constexpr std::size_t most_kept = 24;
/// How far behind the newest scene to stay: half a step, since that is the mean, and a margin for jitter.
constexpr Millis margin{50};
/// The share by which the timeline speeds up for each step that it is further behind than that.
constexpr double catch_up_rate = 0.15;

bool is_order_event(const Event& event) {
  using enum Event::Kind;
  return event.kind <= called || event.kind == pinged || event.kind == gave;
}

}  // namespace

Client::Received Timeline::receive(Bytes view) {
  auto report = read_report(view, match_info_ ? &match_info_->scenario : nullptr);
  if (!report || (!report->match_info && report->scene().tick < newest().tick))
    return Client::Received::malformed;
  const bool restarts = report->match_info.has_value();
  if (restarts) match_info_ = std::exchange(report->match_info, std::nullopt);
  // One board is not blended into another.
  if (restarts || report->overview.shown_side != shown_side()) {
    reports_.clear();
    moment_ = report->scene().tick;
  }
  std::vector<Event>& events = report->boards.front().events;
  if (empty() || report->scene().tick > newest().tick) {
    std::ranges::copy_if(events, std::back_inserter(order_events_), is_order_event);
    std::erase_if(events, is_order_event);
    reports_.push_back(std::move(*report));
  } else {
    // An order was obeyed between two steps.
    order_events_.insert(order_events_.end(), events.begin(), events.end());
    reports_.back().scene() = std::move(report->scene());
    reports_.back().overview = std::move(report->overview);
  }
  if (reports_.size() > most_kept) {
    reports_.pop_front();
    order_events_.clear();
  }
  return restarts ? Client::Received::match_info : Client::Received::update;
}

FrameState Timeline::play(Millis passed) {
  const Millis step = Millis(match_info_->scenario.step()) / (1 << newest().haste);
  const double too_far_behind = newest().tick - moment_ - (0.5 + margin / step);
  const double before = moment_;
  moment_ += passed / step * std::max(0.5, 1 + catch_up_rate * too_far_behind);
  moment_ = std::clamp<double>(moment_, reports_.front().scene().tick, newest().tick);

  std::vector<Event> events;
  for (const Report& report : reports_) {
    if (report.scene().tick > before && report.scene().tick <= moment_)
      events.insert(events.end(), report.boards.front().events.begin(), report.boards.front().events.end());
  }
  events.insert(events.end(), order_events_.begin(), order_events_.end());
  order_events_.clear();

  while (reports_.size() > 1 && reports_[1].scene().tick <= moment_) reports_.pop_front();
  const Scene& from = reports_.front().scene();
  const Scene& to = reports_[reports_.size() > 1 ? 1 : 0].scene();
  const auto share = static_cast<float>((moment_ - from.tick) / std::max(1, to.tick - from.tick));
  return {from, to, share, newest(), std::move(events), reports_.back().overview};
}

}  // namespace parlor::towers
