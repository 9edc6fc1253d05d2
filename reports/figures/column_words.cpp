#include "fabricsim/reports/figures/column_words.hpp"

#include <map>
#include <regex>

#include <fmt/format.h>

#include "fabricsim/base/text.hpp"
#include "fabricsim/base/units.hpp"

namespace fabricsim {
namespace {

struct Words {
  std::string_view axis;
  /// With {} for the value.
  std::string_view value;
};

Words wordsOf(std::string_view column) {
  static const std::map<std::string_view, Words> known{
      {"accepted", {"Accepted load\n(flits/node/cycle)"}},
      {"algorithm", {"Algorithm", "{}"}},
      {"arbitration", {"Arbitration", "{} arbitration"}},
      {"buffer_flits", {"Buffer size (flits)", "{}-flit buffers"}},
      {"bytes", {"Data (bytes)", "{} bytes"}},
      {"collective", {"Collective", "{}"}},
      {"cycles", {"Time (cycles)", "{} cycles"}},
      {"diameter_hops", {"Diameter (hops)"}},
      {"family", {"Family", "{}"}},
      {"fault_counts", {"Faulty parts", "{} faulty"}},
      {"fault_kind", {"Faulty parts", "{} faulty"}},
      {"file", {"File", "{}"}},
      {"ideal_high", {"Ideal throughput\n(flits/node/cycle)"}},
      {"job", {"Job", "job {}"}},
      {"latency", {"Mean latency (cycles)"}},
      {"latency_median", {"Median latency (cycles)"}},
      {"latency_p99", {"p99 latency (cycles)"}},
      {"latency_p999", {"p99.9 latency (cycles)"}},
      {"link_delay", {"Link delay (cycles)", "{}-cycle links"}},
      {"load", {"Offered load (flits/node/cycle)"}},
      {"mean_hops", {"Mean distance (hops)"}},
      {"message_time", {"Mean message time (cycles)"}},
      {"nodes", {"Number of nodes"}},
      {"notice_delay", {"Notice delay (cycles)"}},
      {"packet_flits", {"Packet length (flits)", "{}-flit packets"}},
      {"path_length", {"Mean path length (links)"}},
      {"placement", {"Placement", "{} placement"}},
      {"router", {"Router", "{}"}},
      {"seconds", {"Time (s)"}},
      {"saturation_mean", {"Saturation load\n(flits/node/cycle)"}},
      {"switch_delay", {"Switch delay (cycles)", "{}-cycle switches"}},
      {"throughput_bound", {"Throughput bound\n(flits/node/cycle)"}},
      {"topology", {"Network", "{}"}},
      {"traffic", {"Traffic", "{}"}},
      {"vcs", {"Virtual channels", "{} VC"}},
      {"zero_load_latency", {"Zero-load latency (cycles)"}}};
  const auto found = known.find(replaceAll(canonicalName(column), "-", "_"));
  return found != known.end() ? found->second : Words();
}

std::string spaced(std::string_view column) { return replaceAll(canonicalName(column), "-", " "); }

}  // namespace

std::string axisLabelOf(std::string_view column) {
  for (const auto& [ending, unit] : {std::pair<std::string_view, std::string_view>("_ns", "(ns)"),
                                     {"_gbps", "(Gb/s per node)"}}) {
    if (const std::string_view own = wordsOf(column.substr(0, column.size() - ending.size())).axis;
        column.ends_with(ending) && own.ends_with(')')) {
      return fmt::format("{}{}", own.substr(0, own.rfind('(')), unit);
    }
  }
  std::string label =
      wordsOf(column).axis.empty() ? spaced(column) : std::string(wordsOf(column).axis);
  label.front() = static_cast<char>(std::toupper(label.front()));
  return label;
}

std::string valueInWords(std::string_view column, const std::string& value) {
  // A value such as 130ns has a unit of its own.
  const bool hasUnit = secondsIn(value) || bytesIn(value);
  const std::string_view pattern =
      hasUnit && wordsOf(column).value != "{}" ? "" : wordsOf(column).value;
  return pattern.empty() ? spaced(column) + " " + value
                         : replaceAll(std::string(pattern), "{}", value);
}

std::string withPaperNames(const std::string& text) {
  static const std::map<std::string, std::string> patterns{{"clos", "Clos({})"},
                                                           {"dragonfly", "dragonfly({})"},
                                                           {"fattree", "fat tree({})"},
                                                           {"hypercube", "{}-cube"},
                                                           {"hyperx", "{} HyperX"},
                                                           {"jellyfish", "Jellyfish({})"},
                                                           {"leafspine", "leaf-spine({})"},
                                                           {"mesh", "{} mesh"},
                                                           {"mikant", "MiKANT({})"},
                                                           {"slimfly", "Slim Fly({})"},
                                                           {"torus", "{} torus"},
                                                           {"twisted", "{} twisted torus"},
                                                           {"xgft", "XGFT({})"}};
  static const std::regex spec(R"((^| )([a-z]+):(\d+(?:x\d+)*)((?:,\d+(?:x\d+)*)*)(?=$| |,))");
  std::string result;
  std::string rest = text;
  for (std::smatch match; std::regex_search(rest, match, spec); rest = match.suffix()) {
    const auto pattern = patterns.find(match[2]);
    result += match.prefix();
    if (pattern == patterns.end()) {
      result += match[0];
      continue;
    }
    // A grid's second number counts the nodes on a switch.
    const bool isGrid = pattern->second.starts_with("{} ");
    const std::string numbers = replaceAll(match.str(3) + (isGrid ? "" : match.str(4)), "x", "×");
    result +=
        match.str(1) + replaceAll(pattern->second, "{}", numbers) +
        (isGrid && match.length(4) > 0 ? fmt::format(" (c = {})", match.str(4).substr(1)) : "");
  }
  return result + rest;
}

}  // namespace fabricsim
