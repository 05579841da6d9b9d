// A page that talks to a host without a socket.

#pragma once

#include <nlohmann/json.hpp>

#include "host/client_session.hpp"
#include "host/host.hpp"
#include "manual_loop.hpp"
#include "shell_generated.h"

namespace parlor {

using namespace std::chrono_literals;

class Page final : public Connection {
 public:
  Page(Host& host, ManualLoop& loop, const std::string& code, SocketSource source = {})
      : loop_(loop),
        session(std::make_shared<ClientSession>(host.handle_for(code), *this, std::move(source))) {}

  /// Sends a shell request, made by a generated `Create...` function from the arguments.
  template <class Create, class... Arguments>
  void ask(Create create, Arguments... arguments) {
    session->receive(message(create, arguments...));
    loop_.run_for();
  }

  void input(Buffer bytes) {
    bytes.push_back(state()->channel());
    session->receive(bytes);
  }

  void send(Bytes message_bytes) override {
    Buffer bytes(message_bytes.begin(), message_bytes.end());
    if (bytes.back() != shell_channel) return views.push_back(std::move(bytes));
    const auto& update = *flatbuffers::GetRoot<shell::FromHost>(bytes.data());
    if (const auto* refusal = update.update_as_Refusal())
      refusals.push_back(nlohmann::json::parse(refusal->error()->str())["code"]);
    if (const auto* chat = update.update_as_Chat())
      chat_lines.push_back(chat->name()->str() + ": " + chat->text()->str());
    if (const auto* signal = update.update_as_Signal())
      signals.emplace_back(signal->voice(), signal->text()->str());
    if (const auto* terms = update.update_as_VoiceTerms()) {
      for (const auto* server : *terms->ice_servers()) ice_servers.push_back(server->urls()->str());
    }
    if (const auto* standings = update.update_as_Evening())
      evening = nlohmann::json::parse(standings->json()->str());
    if (const auto* segment = update.update_as_Footage()) footage.push_back(segment->last());
    if (const auto* redirect = update.update_as_Redirect()) redirected_to = redirect->code()->str();
    if (update.update_as_Reported() != nullptr) ++reports_made;
    if (update.update_as_RoomState() != nullptr) {
      state_ = bytes;
      if (on_state) on_state();
    }
    if (const auto* ping = update.update_as_Ping(); ping != nullptr && answers_after) {
      round_trip_ms = ping->round_trip_ms();
      tick_ms = ping->tick_ms();
      pong_ =
          loop_.timer([this, nonce = ping->nonce()] { session->receive(message(shell::CreatePong, nonce)); });
      pong_->set(loop_.now() + *answers_after);
    }
  }
  [[nodiscard]] bool congested() const override { return slow; }
  void close(Dismissal why) override { closed = why; }

  [[nodiscard]] const shell::RoomState* state() const {
    return state_.empty() ? nullptr
                          : flatbuffers::GetRoot<shell::FromHost>(state_.data())->update_as_RoomState();
  }

  template <class Create, class... Arguments>
  static Buffer message(Create create, Arguments... arguments) {
    flatbuffers::FlatBufferBuilder builder;
    const auto request = create(builder, arguments...);
    builder.Finish(shell::CreateFromPage(builder, kind_of(request), request.Union()));
    Buffer bytes(builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize());
    bytes.push_back(shell_channel);
    return bytes;
  }

 private:
  template <class Table>
  static shell::Request kind_of(flatbuffers::Offset<Table> /*table*/) {
    return shell::RequestTraits<Table>::enum_value;
  }

  ManualLoop& loop_;
  Buffer state_;
  std::unique_ptr<Timer> pong_;

 public:
  std::optional<Duration> answers_after = 40ms;
  float round_trip_ms = 0;
  float tick_ms = 0;
  bool slow = false;
  std::optional<Dismissal> closed;
  std::string redirected_to;
  int reports_made = 0;
  std::function<void()> on_state;
  nlohmann::json evening;
  std::vector<int> footage;  ///< The last tick of each segment.
  std::vector<Buffer> views;
  std::vector<std::string> refusals;
  std::vector<std::string> chat_lines;
  std::vector<std::pair<std::uint32_t, std::string>> signals;
  std::vector<std::string> ice_servers;
  std::shared_ptr<ClientSession> session;
};

}  // namespace parlor
