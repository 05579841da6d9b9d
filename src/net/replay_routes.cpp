// A replay's index and its segments, which the page fetches one at a time.

#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <fstream>

#include "net/document_storage.hpp"
#include "net/errors.hpp"
#include "store/errors.hpp"
#include "store/replay_file.hpp"

namespace parlor {

namespace {

void with_replay(const Call& call, CheckDepth depth,
                 std::function<Response(std::istream&, const ReplayIndex&, const Document&)> use) {
  with_document(call, [depth, use = std::move(use)](Documents& documents, Document& document) {
    // Closing a file would drop this process's locks on it, which matters if it is a database in use.
    if (document.kind != "replay")
      return Call::failure(Status::bad_request, refusals::bad_file(errors::not_a_replay()));
    const LocalFile local = documents.file_of(document);
    std::ifstream file(local.path, std::ios::binary);
    const auto index = read_replay_index(file, depth);
    return index ? use(file, *index, document)
                 : Call::failure(Status::bad_request, refusals::bad_file(index.error()));
  });
}

void get_replay(const Call& call) {
  with_replay(call, CheckDepth::contents,
              [](std::istream& file, const ReplayIndex& index, const Document& document) {
                json answer = index.facts();
                answer.update({{"ticks_per_second", index.header.ticks_per_second},
                               {"segments", json::array()},
                               {"looks", read_replay_looks(file, index)},
                               {"marks", marks_to_json(index.marks)}});
                if (const json stored = json::parse(document.facts); stored.contains("viewer"))
                  answer["viewer"] = stored["viewer"];
                for (const auto& segment : index.segments)
                  answer["segments"].push_back({{"first", segment.first_tick}, {"last", segment.last_tick}});
                return Call::json_response(answer);
              });
}

void get_segment(const Call& call) {
  with_replay(
      call, CheckDepth::headings,
      [name = call.names[1]](std::istream& file, const ReplayIndex& index, const Document& /*document*/) {
        std::size_t number = 0;
        if (!boost::conversion::try_lexical_convert(name, number) || number >= index.segments.size())
          return Call::failure(Status::not_found, refusals::no_document(errors::no_such_segment()));
        const auto records = read_replay_segment(file, index.segments[number]);
        if (!records) return Call::failure(Status::bad_request, refusals::bad_file(records.error()));
        return Response{.type = "application/octet-stream", .body = std::string(text_of(*records))};
      });
}

}  // namespace

constinit const RouteTable replay_routes{
    {"GET", "/api/replays/*", Caller::anybody, get_replay},
    {"GET", "/api/replays/*/*", Caller::anybody, get_segment},
};

}  // namespace parlor
