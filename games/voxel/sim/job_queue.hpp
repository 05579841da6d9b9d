#pragma once

#include <map>
#include <memory>

#include "engine/services.hpp"

namespace parlor::voxel {

/// Jobs for the host's threads, whose results come back as values.
class JobQueue {
 public:
  explicit JobQueue(Services& services) : services_(services) {}

  template <class T>
  using Then = std::function<void(Expected<T>)>;

  template <class T>
  void in_pool(const std::function<T()>& work, Then<T> then) {
    const auto slot = std::make_shared<std::optional<T>>();
    await(services_.run([=] { return fill(*slot, work); }), slot, std::move(then));
  }

  /// These are done in order.
  template <class T>
  void on_disk(const std::function<T(const std::filesystem::path&)>& work, Then<T> then) {
    const auto slot = std::make_shared<std::optional<T>>();
    const auto job = [=](const std::filesystem::path& home) {
      return fill(*slot, [&] { return work(home); });
    };
    await(services_.use_home(job), slot, std::move(then));
  }

  void receive(Ticket ticket, const JobResult& result) {
    if (const auto waiting = waiting_.extract(ticket)) waiting.mapped()(result);
  }

 private:
  static JobResult fill(auto& slot, const auto& work) {
    return attempt([&]() -> JobResult {
      slot = work();
      return Buffer{};
    });
  }

  template <class T>
  void await(Ticket ticket, std::shared_ptr<std::optional<T>> slot, Then<T> then) {
    waiting_[ticket] = [slot = std::move(slot), then = std::move(then)](const JobResult& result) {
      then(result ? Expected<T>(std::move(**slot)) : std::unexpected(result.error()));
    };
  }

  Services& services_;
  std::map<Ticket, std::function<void(const JobResult&)>> waiting_;
};

}  // namespace parlor::voxel
