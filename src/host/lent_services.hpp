#pragma once

#include <memory>

#include "game/services.hpp"
#include "host/records.hpp"

namespace parlor {

/// The services of one match. Answers that come after it is destroyed are dropped.
class LentServices final : public Services {
 public:
  using Deliver = std::function<void(Ticket, const JobResult&)>;

  LentServices(Loop& loop, Records& records, ProfileId owner, std::string game, std::string home_file,
               Deliver deliver)
      : loop_(loop),
        records_(records),
        owner_(owner),
        game_(std::move(game)),
        home_file_(std::move(home_file)),
        deliver_(std::make_shared<Deliver>(std::move(deliver))) {}

  Ticket load(DocumentName document) override;
  Ticket save(DocumentName document, Buffer content) override;
  Ticket run(std::function<JobResult()> job) override;
  Ticket use_home(std::function<JobResult(const std::filesystem::path&)> job) override;

 private:
  /// Issues a ticket, and returns what delivers its answer.
  std::function<void(const JobResult&)> next_answer();
  Ticket ask(std::function<JobResult(Store&)> query);

  Loop& loop_;
  Records& records_;
  ProfileId owner_;
  std::string game_;
  std::string home_file_;
  std::shared_ptr<Deliver> deliver_;
  std::uint64_t issued_ = 0;
};

}  // namespace parlor
