#include "contest/timing.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <oxide/statistics.hpp>
#include <random>

#include "device/held_output.hpp"
#include "device/stopwatch.hpp"

namespace oxide::launch {
namespace {

constexpr std::size_t fewest_rounds = 10;
constexpr std::size_t most_rounds = 5000;  // Every sample is kept in the results.

/// For each contestant, one from each round.
using Times = std::vector<std::vector<double>>;

/// Why sampling ends now, or "".
std::string reason_to_stop(const Sampling& sampling, const Times& times, double seconds) {
  const std::size_t rounds = times[0].size();
  if (sampling.samples) return rounds == *sampling.samples ? "samples" : "";
  if (measurements::is_precise(times, sampling.precision)) return "precision";
  if (rounds >= fewest_rounds && seconds >= sampling.max_seconds) return "max_seconds";
  return rounds == most_rounds ? "limit" : "";
}

// Not std::shuffle, whose result for a seed depends on the library.
std::vector<std::size_t> draw_order(std::size_t count, std::mt19937_64& generator) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t left = count; left > 1; --left) std::swap(order[left - 1], order[generator() % left]);
  return order;
}

/// `timed` has the contestants' indices. The result is {"method", "samples": a list for each,
/// "unheld": a count}, or {"culprit": a place in `timed`, "error", "fix"}.
json::value take_turns(Station& station, const json::array& timed) {
  const Plan& plan = station.plan();
  const Sampling& sampling = plan.sampling;
  measurements::Method method{.l2 = sampling.cold ? "cold" : "warm",
                              .seed = sampling.seed ? *sampling.seed : std::random_device()(),
                              .warmup = sampling.warmup,
                              .precision = sampling.precision,
                              .max_seconds = sampling.max_seconds};
  std::mt19937_64 generator(method.seed);
  Stopwatch stopwatch(station.gpu(), plan, station.workspace());
  std::vector<Program> programs;
  Times times(timed.size());
  std::size_t unheld = 0;
  std::size_t current = 0;
  try {
    for (; current < timed.size(); ++current) {
      programs.push_back(station.load(timed[current].to_number<std::size_t>()));
      stopwatch.rehearse(programs.back());
    }
    const auto play_round = [&](bool counts) {
      for (const std::size_t turn : draw_order(timed.size(), generator)) {
        current = turn;
        const double time = stopwatch.measure(programs[turn]);
        if (!counts) continue;
        times[turn].push_back(time);
        unheld += stopwatch.held() ? 0 : 1;
      }
    };
    for (unsigned round = 0; round < sampling.warmup; ++round) play_round(false);
    for (const auto start = std::chrono::steady_clock::now(); method.stopped.empty(); ++method.rounds) {
      play_round(true);
      method.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      method.stopped = reason_to_stop(sampling, times, method.seconds);
    }
  } catch (const Error& error) {
    return {{"culprit", current}, {"error", error.what()}, {"fix", error.fix()}};
  }
  return {{"method", to_json(method)}, {"samples", json::value_from(times)}, {"unheld", unheld}};
}

/// The request is {"contestants", "restored": buffers}, both lists of indices.
Message timing_job(Station& station, const Message& request) {
  discard_standard_output();
  const json::value asked = json::parse(request[0]);
  station.workspace().reset();
  for (const json::value& buffer : asked.at("restored").as_array())
    station.workspace().preserve(buffer.to_number<std::size_t>());
  return {json::serialize(take_turns(station, asked.at("contestants").as_array()))};
}

Message request_for(const Plan& plan, const std::vector<Entry*>& timed) {
  json::array contestants;
  for (const Entry* entry : timed) contestants.emplace_back(entry->index);
  json::array restored;
  for (std::size_t i = 0; i < plan.buffers.size(); ++i) {
    const auto wrote = [&](const Entry* entry) { return entry->outcomes[i].written; };
    if (plan.buffers[i].writable || std::ranges::any_of(timed, wrote)) restored.emplace_back(i);
  }
  return {json::serialize(json::object{{"contestants", contestants}, {"restored", restored}})};
}

}  // namespace

std::optional<measurements::Method> time_entries(Session& session, std::vector<Entry>& entries) {
  std::vector<Entry*> timed;
  for (Entry& entry : entries) {
    if (entry.passed()) timed.push_back(&entry);
  }
  if (timed.empty()) return std::nullopt;

  // One that did not pass may have left damage behind.
  if (session.plan().isolate || timed.size() < entries.size()) session.start_afresh();
  const json::value reply = json::parse(session.launch(timing_job, request_for(session.plan(), timed))[0]);
  if (const json::value* culprit = reply.as_object().if_contains("culprit")) {
    timed.at(culprit->to_number<std::size_t>())
        ->reject(Verdict::failed,
                 Error("it ran once, but not again: " + json::value_to<std::string>(reply.at("error")),
                       json::value_to<std::string>(reply.at("fix"))));
    return time_entries(session, entries);
  }
  measurements::Method method = measurements::method_from_json(reply.at("method"));
  for (std::size_t i = 0; i < timed.size(); ++i) {
    timed[i]->record.time.emplace(json::value_to<std::vector<double>>(reply.at("samples").at(i)));
    if (reply.at("unheld").to_number<std::size_t>() * 10 > method.rounds) {
      timed[i]->warnings.emplace_back(
          "launches could not be queued ahead, so the time includes the host's latency; is "
          "CUDA_LAUNCH_BLOCKING set?");
    }
  }
  return method;
}

}  // namespace oxide::launch
