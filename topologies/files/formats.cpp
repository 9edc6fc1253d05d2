#include "fabricsim/topologies/files/formats.hpp"

#include <algorithm>

#include "fabricsim/topologies/files/other_formats.hpp"

namespace fabricsim {
namespace {

struct NetworkText {
  std::string_view whole;
  TextLines lines;
};

struct Format {
  const char* name;
  FileFormat id;
  NetworkFile (*read)(const NetworkText&, const ReadSettings&);
  /// How some line near the top starts that no other format has, as a regular expression.
  const char* sign = nullptr;
  /// How its first line starts. What stands above that, such as a shell's prompt, is passed over.
  const char* start = nullptr;
  /// Whether it leaves no doubt which are the hosts.
  bool declaresHosts = false;
};

template <NetworkFile (*Read)(const TextLines&, const ReadSettings&)>
NetworkFile byLines(const NetworkText& text, const ReadSettings& settings) {
  return Read(text.lines, settings);
}

template <NetworkFile (*Read)(std::string_view, const ReadSettings&)>
NetworkFile asWhole(const NetworkText& text, const ReadSettings& settings) {
  return Read(text.whole, settings);
}

const std::vector<Format>& formats() {
  using enum FileFormat;
  using Text = const NetworkText&;
  using Settings = const ReadSettings&;
  static const std::vector<Format> all{
      {"edges", Edges, asWhole<readEdgeList>},
      {"golf", Golf, asWhole<readEdgeList>},
      {"adjacency", Adjacency, asWhole<readAdjacency>, R"(# GMT \w+ \w+ +\d)",
       R"(# GMT \w+ \w+ +\d)"},
      {.name = "anynet",
       .id = Anynet,
       .read = [](Text text, Settings) { return readAnynet(text.lines); },
       .declaresHosts = true},
      {.name = "anynet-one-way",
       .id = OneWayAnynet,
       .read = [](Text text, Settings) { return readOneWayAnynet(text.lines); },
       .declaresHosts = true},
      {"graphml", GraphMl, asWhole<readGraphMl>},
      {"ibnetdiscover", Ibnetdiscover, byLines<readIbnetdiscover>},
      {"ibnetdiscover-ports", PortsReport, byLines<readPortsReport>,
       R"((CA|SW|RT)\s+\d+\s+\d+\s+0x)"},
      {"iblinkinfo", Iblinkinfo, byLines<readIblinkinfo>, R"(.*\] ==\(.*\)==>)"},
      {"slurm", Slurm, byLines<readSlurm>, R"(SwitchName\s*=)", R"(\w+\s*=|Include\s)", true},
      {"slurm-yaml", SlurmYaml, asWhole<readSlurmYaml>, R"([-\[{][\s{]*"?topology"?\s*:)",
       R"(-(--|\s|$)|\[\s*(\{|$))", true},
      {"ns3", Ns3, byLines<readNs3>,
       R"(\d+\s+\d+\s+[\d.]+[kmgt]?b(ps|/s)\s+[\d.e-]+[munp]?s\s+[\d.e-]+$)",
       R"(\d+\s+\d+\s+\d+(\s|$))", true},
      {"htsim", Htsim, byLines<readHtsim>, R"(Podsize\s+\d+)", R"((Nodes|Tiers|Podsize)\s+\d)",
       true},
      {"dot", Dot, asWhole<readDot>, R"((strict\s+)?(di)?graph(\s+(\w+|"([^"\\]|\\.)*"))?\s*\{)",
       R"(/\*|(strict\s+)?(di)?graph\b)"},
      {"gml", Gml, asWhole<readGml>, R"((graph|node)\s*\[\s*($|\w+\s))",
       R"((Creator|Version|graph)\b)"}};
  return all;
}

FileFormat formatOf(const NetworkText& text) {
  if (text.lines.front().text.starts_with('<')) {
    return FileFormat::GraphMl;
  }
  if (looksLikeIbnetdiscover(text.lines)) {
    return FileFormat::Ibnetdiscover;
  }
  if (looksLikeAnynet(text.lines)) {
    return FileFormat::Anynet;
  }
  const TopLines top(text.whole);
  const auto format = std::ranges::find_if(formats(), [&](const Format& known) {
    return known.sign != nullptr && top.firstWith(known.sign);
  });
  return format != formats().end() ? format->id : FileFormat::Edges;
}

}  // namespace

ValueKind<FileFormat> fileFormats() {
  std::vector<std::pair<std::string, FileFormat>> names;
  for (const Format& format : formats()) {
    names.emplace_back(format.name, format.id);
  }
  return oneOf(names);
}

NetworkFile readInItsFormat(std::string_view text, const ReadSettings& settings) {
  NetworkText given{text, linesOf(text)};
  if (given.lines.empty()) {
    throw InputError("it holds no network; write a line such as '0 1' for each link");
  }
  const Format& format = *std::ranges::find(
      formats(), settings.format ? *settings.format : formatOf(given), &Format::id);

  const int start =
      format.start != nullptr ? TopLines(text).firstWith(format.start).value_or(0) : 0;
  const auto first = std::ranges::lower_bound(given.lines, start, {}, &TextLine::number);
  const bool skips = first != given.lines.begin() && first != given.lines.end();
  std::string rest;
  if (skips) {
    // Empty lines keep the numbers of the others.
    rest =
        std::string(first->number - 1, '\n').append(text.substr(first->text.data() - text.data()));
    given = {rest, linesOf(rest)};
  }
  NetworkFile file = format.read(given, settings);
  if (skips) {
    file.notes.push_back(fmt::format("the text above line {} is ignored", start));
  }
  if (format.declaresHosts && !settings.hosts.empty()) {
    file.notes.push_back(fmt::format(
        "--hosts is ignored, as the format {} already says which devices are hosts", format.name));
  }
  return file;
}

}  // namespace fabricsim
