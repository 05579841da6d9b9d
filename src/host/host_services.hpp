#pragma once

#include <memory>

#include "engine/services.hpp"
#include "host/save_writer.hpp"

namespace parlor {

/// Where a match keeps what it makes.
struct MatchStorage {
  std::string home_file;
  std::weak_ptr<SaveWriter> writer;
};

/// The services of one match. Answers that come after it is destroyed are dropped.
class HostServices final : public Services {
 public:
  using Deliver = std::function<void(Ticket, const JobResult&)>;

  HostServices(Loop& loop, AsyncStore& records, MatchStorage storage, Deliver deliver)
      : loop_(loop),
        records_(records),
        storage_(std::move(storage)),
        deliver_(std::make_shared<Deliver>(std::move(deliver))) {}

  void save(SavedGame game) override;
  void finish(std::vector<Score> scores) override;
  Ticket run(std::function<JobResult()> job) override;
  Ticket use_home(std::function<JobResult(const std::filesystem::path&)> job) override;

 private:
  /// Issues a ticket, and returns what delivers its answer.
  std::function<void(const JobResult&)> next_answer();

  Loop& loop_;
  AsyncStore& records_;
  MatchStorage storage_;
  std::shared_ptr<Deliver> deliver_;
  std::uint64_t issued_ = 0;
};

}  // namespace parlor
