#include "fabricsim/scenarios/studies/booksim/booksim_keys.hpp"

#include "fabricsim/base/value_kinds.hpp"
#include "fabricsim/sim/traffic/booksim_patterns.hpp"

namespace fabricsim {
namespace {

using Defaults = std::map<std::string, std::string, std::less<>>;

/// Takes "key=default" or "key", separated by spaces.
Defaults defaultsIn(std::string_view text) {
  Defaults defaults;
  for (const std::string& item : split(text, ' ')) {
    const std::vector<std::string> parts = split(item, '=');
    defaults[parts.front()] = parts.size() > 1 ? parts.back() : "";
  }
  return defaults;
}

/// We model only the defaults of these.
const Defaults& fixedKeys() {
  static const Defaults keys = defaultsIn(
      "subnets=1 classes=1 link_failures=0 router=iq output_delay=0 output_buffer_size=-1 noq=0 "
      "speculative=0 buf_size=-1 buffer_policy=private vc_busy_when_full=0 "
      "vc_prioritize_empty=0 vc_priority_donation=0 vc_shuffle_requests=0 use_read_write=0 "
      "include_queuing=1 measure_stats=1");
  return keys;
}

const Defaults& knownKeys() {
  static const Defaults keys = [] {
    Defaults all = defaultsIn(
        // Those that we model.
        "topology=torus k=8 n=2 c=1 x=8 y=8 xr=1 yr=1 use_noc_latency=1 network_file "
        "routing_function=none num_vcs=16 vc_buf_size=8 wait_for_tail_credit=0 "
        "hold_switch_for_packet=0 input_speedup=1 output_speedup=1 internal_speedup=1 "
        "credit_delay=0 routing_delay=1 vc_alloc_delay=1 sw_alloc_delay=1 st_prepare_delay=0 "
        "st_final_delay=1 vc_allocator=islip sw_allocator=islip priority=none traffic=uniform "
        "injection_rate=0.1 injection_rate_uses_flits=0 packet_size=1 packet_size_rate=1 "
        "injection_process=bernoulli burst_alpha=0.5 burst_beta=0.5 burst_r1=-1 "
        "sim_type=latency warmup_periods=3 sample_period=1000 max_samples=10 latency_thres=500 "
        "stopping_thres=0.05 acc_stopping_thres=0.05 sim_count=1 seed=0 "
        // Those that BookSim's usual router reads only for something that we refuse, or never.
        "alloc_iters arb_type vct channel_file in_ports out_ports fail_seed perm_seed "
        "class_priority spec_check_elig spec_check_cred spec_mask_by_reqs spec_sw_allocator "
        "private_bufs private_buf_size private_buf_start_vc private_buf_end_vc max_held_slots "
        "feedback_aging_scale feedback_offset batch_size batch_count max_outstanding_requests "
        "write_fraction warmup_thres acc_warmup_thres "
        // Those that only ask for further output.
        "pair_stats print_activity print_csv_results deadlock_warn_timeout viewer_trace "
        "watch_file watch_flits watch_packets watch_transactions watch_out stats_out "
        "sent_packets_out injected_flits_out received_flits_out stored_flits_out sent_flits_out "
        "outstanding_credits_out ejected_flits_out active_packets_out used_credits_out "
        "free_credits_out max_credits_out sim_power power_output_file tech_file channel_width "
        "channel_sweep");
    for (const char* kind : {"read_request", "read_reply", "write_request", "write_reply"}) {
      for (const char* ending : {"begin_vc", "end_vc", "subnet", "size"}) {
        all.emplace(fmt::format("{}_{}", kind, ending), "");
      }
    }
    all.insert(fixedKeys().begin(), fixedKeys().end());
    return all;
  }();
  return keys;
}

}  // namespace

BooksimKeys::BooksimKeys(const BooksimConfig& config) : config_(config) {
  for (const auto& [key, setting] : config.settings()) {
    if (!knownKeys().contains(key)) {
      std::vector<std::string> names;
      std::ranges::transform(knownKeys(), std::back_inserter(names),
                             [](const auto& each) { return each.first; });
      const std::optional<std::string> nearest = nearestName(key, names);
      throw InputError("{}: BookSim 2 has no key '{}'{}", setting.place, key,
                       nearest ? fmt::format("; did you mean '{}'?", *nearest) : "");
    }
  }
  for (const auto& [key, modelled] : fixedKeys()) {
    if (text(key) != modelled) {
      refuse(key, fmt::format("that would change the result, and only {} is modelled", modelled));
    }
  }
}

std::string BooksimKeys::valueOf(std::string_view key) const {
  const auto set = config_.settings().find(key);
  return set != config_.settings().end() ? set->second.value : knownKeys().at(std::string(key));
}

std::string BooksimKeys::placeOf(std::string_view key) const {
  const auto set = config_.settings().find(key);
  return fmt::format("{}: {} = {}",
                     set != config_.settings().end() ? set->second.place : "BookSim's default", key,
                     valueOf(key));
}

std::string BooksimKeys::text(std::string_view key) {
  asked_.emplace(key);
  const std::vector<std::string> items =
      withErrorPlace(placeOf(key), [&] { return booksimItems(valueOf(key)); });
  if (items.size() > 1) {
    refuse(key,
           "several values stand for several classes of traffic, and only one class is modelled; "
           "to try several values, give a flag a list, as in --vcs 2,4");
  }
  return items.front();
}

std::int64_t BooksimKeys::integer(std::string_view key, std::int64_t least, std::int64_t most) {
  const std::string value = text(key);
  return withErrorPlace(placeOf(key), [&] { return parseInteger(value, least, most); });
}

double BooksimKeys::real(std::string_view key, double least, double most) {
  const std::string value = text(key);
  return withErrorPlace(placeOf(key), [&] { return realIn(least, most).parse(value); });
}

std::filesystem::path BooksimKeys::path(std::string_view key) {
  const std::filesystem::path given = text(key);
  if (given.empty()) {
    refuse(key, "name a file");
  }
  std::error_code ignored;
  return std::filesystem::absolute(std::filesystem::exists(given, ignored)
                                       ? given
                                       : config_.settings().find(key)->second.folder / given);
}

std::vector<std::string> BooksimKeys::idle() const {
  std::vector<std::string> keys;
  for (const auto& [key, setting] : config_.settings()) {
    if (!asked_.contains(key)) {
      keys.push_back(key);
    }
  }
  return keys;
}

}  // namespace fabricsim
