#include "visitor.hpp"

#include <fmt/format.h>

#include "host/messages.hpp"

namespace parlor::bench {

Visitor::Visitor(Context& context, const RunningHost& host, const Invitation& invitation)
    : line_(Line::dial(
          context, host.port(), "/ws/" + invitation.room, [this](Bytes message) { receive(message); },
          invitation.delay)) {
  ask(shell::CreateHelloDirect, host.build().c_str(), invitation.token.c_str(), "", false, false);
}

void Visitor::input(Buffer message) {
  message.push_back(round_);
  line_->send(std::move(message));
}

void Visitor::send_request(flatbuffers::FlatBufferBuilder& builder, shell::Request kind,
                           flatbuffers::Offset<void> request) {
  builder.Finish(shell::CreateFromPage(builder, kind, request));
  Buffer message(builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize());
  message.push_back(shell_channel);
  line_->send(std::move(message));
}

void Visitor::receive(Bytes message) {
  if (message.back() != shell_channel) {
    ++views_;
    round_ = message.back();
    if (on_view) on_view(message.first(message.size() - 1));
    return;
  }
  entered_ = true;
  if (const auto* ping = flatbuffers::GetRoot<shell::FromHost>(message.data())->update_as_Ping())
    ask(shell::CreatePong, ping->nonce());
}

void await(Context& context, std::string_view what, const std::function<bool()>& done) {
  using namespace std::chrono_literals;
  const Moment deadline = Moment::clock::now() + 30s;
  while (!done()) {
    if (Moment::clock::now() > deadline)
      throw std::runtime_error(fmt::format("gave up waiting for {}", what));
    context.run_for(2ms);
  }
}

}  // namespace parlor::bench
