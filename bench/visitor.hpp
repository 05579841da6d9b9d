#pragma once

#include "running_host.hpp"
#include "shell_generated.h"

namespace parlor::bench {

/// A member of a room who has no page. They answer pings.
class Visitor {
 public:
  struct Invitation {
    std::string room;
    std::string token;
    Span delay{};  ///< Each way.
  };

  Visitor(Context& context, const RunningHost& host, const Invitation& invitation);
  Visitor(const Visitor&) = delete;
  Visitor& operator=(const Visitor&) = delete;
  ~Visitor() { line_->cut(); }

  void start_match() { ask(shell::CreateStart); }
  void leave() { ask(shell::CreateLeave); }
  void input(Buffer message);

  [[nodiscard]] bool is_connected() const { return line_->is_open(); }
  [[nodiscard]] bool has_entered() const { return entered_; }
  [[nodiscard]] std::int64_t views() const { return views_; }

  Line::Receive on_view;

 private:
  template <class Table, class... Parameters, class... Arguments>
  void ask(flatbuffers::Offset<Table> (*create)(flatbuffers::FlatBufferBuilder&, Parameters...),
           Arguments... arguments) {
    flatbuffers::FlatBufferBuilder builder;
    send_request(builder, shell::RequestTraits<Table>::enum_value, create(builder, arguments...).Union());
  }
  void send_request(flatbuffers::FlatBufferBuilder& builder, shell::Request kind,
                    flatbuffers::Offset<void> request);
  void receive(Bytes message);

  std::shared_ptr<Line> line_;
  bool entered_ = false;
  std::uint8_t round_ = 0;
  std::int64_t views_ = 0;
};

/// Runs `context` until `done`. It throws, with `what` was awaited, if that takes half a minute.
void await(Context& context, std::string_view what, const std::function<bool()>& done);

}  // namespace parlor::bench
