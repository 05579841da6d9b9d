#include "host/client_session.hpp"

#include <utility>

#include "shell_generated.h"

namespace parlor {

ClientSession::ClientSession(std::shared_ptr<RoomHandle> handle, Connection& connection, SocketSource source)
    : handle_(std::move(handle)),
      loop_(handle_->context.loop),
      connection_(connection),
      last_pong_at_(loop_.now()),
      source_(std::move(source)),
      heartbeat_(loop_.timer([this] { on_heartbeat(); })) {
  heartbeat_->set(last_pong_at_ + limits::ping_interval);
}

void ClientSession::receive(Bytes message) {
  if (state_ == State::ended) return;
  if (std::ssize(message) > handle_->context.limits.message_bytes) return dismiss(Dismissal::oversized);
  if (!messages_.spend(loop_.now())) return dismiss(Dismissal::flooding);
  if (message.empty()) return dismiss(Dismissal::malformed);

  const Bytes content = message.first(message.size() - 1);
  if (message.back() == shell_channel) return receive_from_shell(content);
  if (room() == nullptr || !room()->input(connection_, message.back(), content))
    dismiss(Dismissal::malformed);
}

void ClientSession::receive_from_shell(Bytes message) {
  if (!flatbuffers::Verifier(message.data(), message.size()).VerifyBuffer<shell::FromPage>())
    return dismiss(Dismissal::malformed);
  const auto& from_page = *flatbuffers::GetRoot<shell::FromPage>(message.data());
  const shell::Request kind = from_page.request_type();
  const State expected = kind == shell::Request::Hello ? State::awaiting_hello : State::in_room;
  if (kind == shell::Request::NONE || kind > shell::Request::MAX || state_ != expected)
    return dismiss(Dismissal::malformed);

  if (const auto* hello = from_page.request_as_Hello()) return on_hello(*hello);
  if (const auto* pong = from_page.request_as_Pong()) return on_pong(pong->nonce());
  if (const auto* signal = from_page.request_as_Signal()) {
    if (signal->kind() > shell::SignalKind::MAX) return dismiss(Dismissal::malformed);
    if (room() != nullptr) room()->relay(connection_, *signal);
    return;
  }
  // Most of these are answered with a message to everybody in the room.
  if (!requests_.spend(loop_.now())) return dismiss(Dismissal::flooding);
  if (room() != nullptr) room()->request(connection_, from_page);
}

void ClientSession::on_hello(const shell::Hello& hello) {
  if (hello.build()->string_view() != handle_->build) return dismiss(Dismissal::outdated);
  state_ = State::authenticating;
  const SecretHash token = hash_secret(hello.token()->string_view());
  const auto then = [weak = weak_from_this(), token, password = flatbuffers::GetString(hello.password()),
                     as_display = hello.display(),
                     draws = hello.draws()](const Expected<std::optional<Visitor>>& found) {
    const auto self = weak.lock();
    if (!self || self->state_ != State::authenticating) return;
    if (!found) return self->dismiss(Dismissal::failed);
    const std::optional<Visitor>& visitor = *found;
    if (!visitor) return self->dismiss(Dismissal::unknown_profile);
    self->enter(*visitor, password, as_display, draws);
    if (self->room() != nullptr && self->handle_->context.store.is_shared())
      self->handle_->profiles.insert_or_assign(token, visitor->profile.id);
  };
  if (handle_->context.store.is_waiting()) {
    const auto known = handle_->profiles.find(token);
    const auto member = known != handle_->profiles.end() && handle_->room
                            ? handle_->room->as_visitor(known->second)
                            : std::nullopt;
    return member ? then(member) : dismiss(Dismissal::silent);
  }
  handle_->context.store.find_visitor(hello.token()->string_view(), source_.address, then);
}

void ClientSession::enter(const Visitor& visitor, const std::string& password, bool as_display, bool draws) {
  if (visitor.restrictions.banned_until > 0) return dismiss(Dismissal::banned);
  Room* wanted = handle_->room.get();
  if (wanted == nullptr) return dismiss(Dismissal::no_room);
  const auto entered = as_display ? wanted->enter_as_display(visitor, password, connection_)
                                  : wanted->enter(visitor, password, connection_, draws);
  if (!entered) return dismiss(entered.error());
  state_ = State::in_room;
  on_heartbeat();
}

void ClientSession::on_heartbeat() {
  const TimePoint now = loop_.now();
  if (state_ == State::ended) return;
  if (source_.is_cut_off && *source_.is_cut_off) return dismiss(Dismissal::taken_back);
  if (now - last_pong_at_ >= limits::silence) return dismiss(Dismissal::silent);
  heartbeat_->set(now + limits::ping_interval);
  if (state_ != State::in_room || nonce_) return;
  // Unguessable, so that a page can answer late but never early.
  nonce_ = static_cast<std::uint32_t>(random_seed());
  pinged_at_ = now;
  connection_.send(
      ping_message(*nonce_, round_trip_, room() != nullptr ? room()->mean_tick_time() : Duration{}));
}

void ClientSession::on_pong(std::uint32_t nonce) {
  if (nonce_ != nonce) return;
  nonce_.reset();
  last_pong_at_ = loop_.now();
  const Duration sample = last_pong_at_ - pinged_at_;
  // A moving average that drops at once, so that one slow answer, as while the page loads, does not linger.
  round_trip_ = round_trip_ == Duration{} || sample < round_trip_ / 2 ? sample : (round_trip_ + sample) / 2;
  if (room() != nullptr) room()->note_latency(connection_, round_trip_);
}

void ClientSession::dismiss(Dismissal why) {
  if (state_ == State::ended) return;
  end();
  connection_.close(why);
}

void ClientSession::end() {
  Room* left = room();
  state_ = State::ended;
  if (left != nullptr) left->drop(connection_);
}

}  // namespace parlor
