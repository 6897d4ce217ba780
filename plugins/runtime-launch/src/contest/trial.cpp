#include "contest/trial.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <oxide/support/digest.hpp>

#include "data/bulk.hpp"
#include "data/generators.hpp"

namespace oxide::launch {
namespace {

/// The request is a contestant's index. Leaves the buffers in the results, and replies with what the driver
/// says of each launch, then with the content of each appended buffer.
Message run_job(Station& station, const Message& request) {
  const Program program = station.load(std::stoul(request[0]));
  Workspace& workspace = station.workspace();
  workspace.reset();
  workspace.run(program);
  // All of them: atomics and casts can write through a shared reference.
  for (std::size_t i = 0; i < station.plan().buffers.size(); ++i) {
    station.results().keep(program.contestant, i,
                           [&](std::size_t offset) { return workspace.download(i, offset, program); });
    if (!station.results().changed(program.contestant, i)) workspace.mark_intact(i);
  }
  Message reply;
  for (const Launch& launch : station.plan().launches[program.contestant])
    reply.push_back(
        json::serialize(to_json(describe_launch(station.gpu(), program.functions[reply.size()], launch))));
  std::ranges::move(program.appended.download(station.gpu().driver()), std::back_inserter(reply));
  return reply;
}

/// The request is a contestant's index and a buffer's. The reply is empty unless the poison survives.
Message poison_job(Station& station, const Message& request) {
  const Program program = station.load(std::stoul(request[0]));
  const std::size_t index = std::stoul(request[1]);
  const Buffer& buffer = station.plan().buffers[index];
  const Bytes poison = poisoned(buffer.element, buffer.initial);
  Workspace& workspace = station.workspace();
  workspace.reset();
  workspace.upload(index, poison);
  workspace.run(program);
  for (std::size_t offset = 0; offset < poison.size();) {
    const std::string_view piece = workspace.download(index, offset, program);
    if (!same_bytes(piece, std::string_view(poison).substr(offset, piece.size()))) return {};
    offset += piece.size();
  }
  return {"survived"};
}

bool poison_survives(Session& session, const Entry& entry, std::size_t buffer, unsigned timeout_seconds) {
  // Always alone, since a failure passes, and must not be one that an earlier run caused.
  session.start_afresh();
  const Message request{std::to_string(entry.index), std::to_string(buffer)};
  try {
    return !session.launch(poison_job, request, timeout_seconds).empty();
  } catch (const Error&) {
    // A kernel that traps or hangs on other content uses the buffer, as a counter or a lock.
    return false;
  }
}

Message first_run(Session& session, const Entry& entry) {
  if (session.is_used()) {
    try {
      return session.launch(run_job, {std::to_string(entry.index)});
    } catch (const Error&) {
      // An earlier contestant may be the cause, such as by using up the heap. Only a failure alone counts.
      session.start_afresh();
    }
  }
  return session.launch(run_job, {std::to_string(entry.index)});
}

}  // namespace

bool awaits_writing(const Buffer& buffer) {
  // Atomics are written through a shared reference, so a result is an output whatever its type says.
  const bool output = buffer.writable || buffer.is_result();
  return output && buffer.blank && !buffer.may_be_unwritten && !buffer.initial.empty();
}

void run_trial(Session& session, Entry& entry) {
  const Plan& plan = session.plan();
  const auto start = std::chrono::steady_clock::now();
  if (plan.isolate) session.start_afresh();
  try {
    if (!session.emulated() && entry.code.kind == "cubin")
      entry.record.cubin_sha256 = sha256_of_file(entry.code.path);
    for (std::string& part : first_run(session, entry)) {
      if (entry.record.kernels.size() < plan.launches[entry.index].size()) {
        entry.record.kernels.push_back(measurements::kernel_from_json(json::parse(part)));
      } else {
        entry.appended.push_back(std::move(part));
      }
    }
  } catch (const Error& error) {
    entry.reject(Verdict::failed, error);
  }
  entry.printed = session.take_printed();
  if (!entry.errors.empty()) return;
  const auto took = std::chrono::ceil<std::chrono::seconds>(std::chrono::steady_clock::now() - start);

  entry.record.verdict = Verdict::unchecked;
  for (std::size_t i = 0; i < plan.buffers.size(); ++i) {
    const bool written =
        session.results().changed(entry.index, i) ||
        (awaits_writing(plan.buffers[i]) && !poison_survives(session, entry, i, 5 + (3 * took.count())));
    entry.outcomes.push_back({session.results().content(entry.index, i), written});
  }
  session.take_printed();
}

}  // namespace oxide::launch
