#include "net/anywhere.hpp"

#include <algorithm>
#include <utility>

#include "core/id.hpp"
#include "host/log.hpp"
#include "host/text.hpp"
#include "net/errors.hpp"

namespace parlor {

namespace {

/// A tunnel's new name takes a while to reach every resolver.
constexpr std::chrono::seconds tunnel_patience{45};
constexpr std::chrono::seconds router_patience{3};
constexpr std::chrono::seconds check_retry{2};
constexpr std::chrono::seconds unchecked_retry{15};
constexpr std::chrono::seconds recheck_interval{60};
constexpr std::size_t max_addresses = 4;
constexpr std::size_t max_answer_length = 400;

}  // namespace

Anywhere::Anywhere(Loop& loop, ServerControl& server, std::string host_id)
    : loop_(loop),
      server_(server),
      host_id_(std::move(host_id)),
      timer_(loop.timer([this] { check_next_address(); })) {}

bool Anywhere::is_available(Way way) const {
  return way == Way::router || tunnel_command(way, settings.tunnel_command, 0).has_value();
}

std::optional<std::string> Anywhere::url() const {
  const bool has_link = status_.state == State::working || status_.state == State::unchecked;
  return has_link ? std::optional(status_.url) : std::nullopt;
}

Expected<void> Anywhere::open(Way way) {
  if (entrance_ && status_.way == way) return {};
  if (!is_available(way)) return std::unexpected(tunnel_command(way, settings.tunnel_command, 0).error());
  close();
  const auto entrance =
      std::make_shared<Entrance>(way == Way::router ? Entrance::Kind::router : Entrance::Kind::tunnel);
  const auto port = server_.open_entrance(entrance);
  if (!port) return std::unexpected(port.error());
  entrance_ = entrance;
  ++openings_;
  status_ = {.state = State::starting, .way = way};
  log_event(Severity::info, "opening_to_internet", {{"way", way_names[index(way)]}});
  if (way == Way::router) {
    router_.open({*port, settings.router_port, std::chrono::seconds(settings.router_lease_seconds)},
                 listener());
  } else if (auto command = tunnel_command(way, settings.tunnel_command, *port)) {
    tunnel_.emplace(loop_, way, std::move(*command), listener());
  } else {
    fail(command.error());
  }
  return {};
}

void Anywhere::close() {
  status_ = {};
  is_open_to_all = false;
  if (!entrance_) return;
  std::exchange(entrance_, nullptr)->is_closed = true;
  server_.close_entrance();
  tunnel_.reset();
  router_.close();
  check_.reset();
  timer_->set(TimePoint::max());
  log_event(Severity::info, "closed_to_internet");
}

WayListener Anywhere::listener() {
  const auto wait_for = [this](State state, const std::string& url) {
    status_ = {.state = state, .way = status_.way, .url = url};
    entrance_->urls.clear();
    check_.reset();
    timer_->set(TimePoint::max());
  };
  return {.on_address = [this](const std::string& url) { on_address(url); },
          .on_approval_needed = [=](const std::string& url) { wait_for(State::needs_approval, url); },
          .on_lost = [=] { wait_for(State::restarting, ""); },
          .on_failed = [this](const Error& why) { fail(why); }};
}

void Anywhere::fail(const Error& why) {
  Status failed{.state = State::failed, .way = status_.way, .problem = why};
  if (tunnel_) failed.output = tunnel_->output();
  log_event(Severity::warning, "not_opened_to_internet", {{"cause", why.text()}});
  close();
  status_ = std::move(failed);
}

void Anywhere::on_address(const std::string& url) {
  std::vector<std::string>& urls = entrance_->urls;
  if (std::ranges::count(urls, url) > 0) return;
  if (urls.size() == max_addresses)
    urls.erase(std::ranges::find_if(urls, [&](const std::string& old) { return old != status_.url; }));
  urls.push_back(url);
  if (status_.state != State::working) {
    status_ = {.state = State::checking, .way = status_.way};
    doubted_at_ = loop_.now() + (status_.way == Way::router ? router_patience : tunnel_patience);
  }
  checks_made_ = 0;
  check_next_address();
}

/// In turn, from the newest.
void Anywhere::check_next_address() {
  if (!entrance_ || entrance_->urls.empty()) return;
  const std::vector<std::string>& urls = entrance_->urls;
  const std::string url = urls[urls.size() - 1 - checks_made_++ % urls.size()];
  const auto curl = find_program("curl");
  if (!curl) {
    status_ = {State::unchecked, status_.way, url, errors::program_missing("curl")};
    return;
  }
  CommandLine command{*curl, "--disable", "--silent", "--show-error", "--max-time", "4", url + "api/host"};
  if (status_.way == Way::router) command.insert(command.end(), {"--noproxy", "*"});
  const auto answer = std::make_shared<std::string>();
  const auto keep_first = [answer](const std::string& line) {
    if (answer->empty()) *answer = line;
  };
  timer_->set(TimePoint::max());
  check_.emplace(loop_, command,
                 ChildProcess::Listener{keep_first, [this, url, answer] { on_checked(url, *answer); }});
}

void Anywhere::on_checked(const std::string& url, const std::string& answer) {
  check_.reset();
  if (answer.contains(host_id_)) return set_working(url);
  if (loop_.now() >= doubted_at_) {
    status_ = {State::unchecked, status_.way, status_.url.empty() ? entrance_->urls.back() : status_.url};
    // Anything else is somebody's error page.
    if (answer.starts_with("curl:")) status_.output = {tidy_text(answer, max_answer_length).value_or("")};
  }
  timer_->set(loop_.now() + (status_.state == State::unchecked ? unchecked_retry : check_retry));
}

void Anywhere::set_working(const std::string& url) {
  if (status_.state != State::working || status_.url != url)
    log_event(Severity::info, "opened_to_internet", {{"url", url}});
  status_ = {State::working, status_.way, url};
  entrance_->urls = {status_.url};
  check_.reset();
  doubted_at_ = loop_.now() + recheck_interval + tunnel_patience;
  // The router's mapping is checked each time that it is renewed.
  timer_->set(status_.way == Way::router ? TimePoint::max() : loop_.now() + recheck_interval);
}

void Anywhere::note_visit(const Entrance& entrance, const std::string& host_header) {
  if (&entrance != entrance_.get() || entrance.kind != Entrance::Kind::router ||
      status_.state == State::working)
    return;
  if (const std::string url = "http://" + host_header + "/"; std::ranges::count(entrance.urls, url) > 0)
    set_working(url);
}

}  // namespace parlor
