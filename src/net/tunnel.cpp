#include "net/tunnel.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <utility>

#include "core/id.hpp"
#include "host/log.hpp"
#include "host/text.hpp"
#include "net/errors.hpp"
#include "net/tunnel_output.hpp"

namespace parlor {

namespace {

constexpr std::chrono::seconds address_timeout{60};
constexpr std::chrono::seconds connection_timeout{10};
constexpr std::chrono::seconds longest_restart_delay{30};
constexpr std::size_t output_lines_kept = 5;
constexpr std::size_t output_line_length = 400;

}  // namespace

Expected<CommandLine> tunnel_command(Way way, const std::string& own_command, int port) {
  const std::string number = std::to_string(port);
  if (way == Way::command) {
    if (own_command.empty()) return std::unexpected(errors::no_tunnel_command());
    return shell_command(boost::replace_all_copy(own_command, port_placeholder, number));
  }
  const std::string name(way_names[index(way)]);
  const auto program = find_program(name);
  if (!program) return std::unexpected(errors::program_missing(name));
  if (way == Way::tailscale) return CommandLine{*program, "funnel", number};
  return CommandLine{*program, "tunnel", "--no-autoupdate", "--url", "http://127.0.0.1:" + number};
}

Tunnel::Tunnel(Loop& loop, Way way, CommandLine command, WayListener listener)
    : loop_(loop),
      way_(way),
      command_(std::move(command)),
      listener_(std::move(listener)),
      timer_(loop.timer([this] { on_timer(); })) {
  start();
}

void Tunnel::start() {
  started_at_ = loop_.now();
  unconnected_address_.clear();
  process_.emplace(
      loop_, command_,
      ChildProcess::Listener{[this](const std::string& line) { on_line(line); }, [this] { on_exit(); }});
  timer_->set(started_at_ + address_timeout);
}

void Tunnel::on_line(const std::string& line) {
  if (const auto shown = tidy_text(line, output_line_length)) output_.push_back(*shown);
  if (output_.size() > output_lines_kept) output_.pop_front();

  const TunnelNews news = read_tunnel_output(way_, line);
  if (!news.approval_url.empty()) {
    timer_->set(TimePoint::max());
    listener_.on_approval_needed(news.approval_url);
  }
  // Asking for cloudflared's name before it is connected leaves a "no such name" in the resolver's cache.
  if (way_ == Way::cloudflared && !news.addresses.empty()) {
    unconnected_address_ = news.addresses.front();
    return timer_->set(loop_.now() + connection_timeout);
  }
  if (news.is_connected && !unconnected_address_.empty()) announce(std::exchange(unconnected_address_, {}));
  for (const std::string& address : news.addresses) announce(address);
}

void Tunnel::announce(const std::string& address) {
  has_had_address_ = true;
  timer_->set(TimePoint::max());
  listener_.on_address(address);
}

void Tunnel::on_exit() {
  process_.reset();
  if (!has_had_address_) return std::exchange(listener_.on_failed, {})(errors::tunnel_ended());
  if (loop_.now() - started_at_ > 2 * longest_restart_delay) restart_delay_ = std::chrono::seconds(1);
  log_event(Severity::warning, "tunnel_ended", {{"restart_seconds", restart_delay_.count()}});
  timer_->set(loop_.now() + restart_delay_);
  restart_delay_ = std::min(2 * restart_delay_, longest_restart_delay);
  listener_.on_lost();
}

void Tunnel::on_timer() {
  if (!process_) return start();
  if (!unconnected_address_.empty()) return announce(std::exchange(unconnected_address_, {}));
  if (has_had_address_) return on_exit();
  process_.reset();
  std::exchange(listener_.on_failed, {})(errors::tunnel_silent(address_timeout.count()));
}

}  // namespace parlor
