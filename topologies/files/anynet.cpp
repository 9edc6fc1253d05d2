#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "fabricsim/topologies/files/file_limits.hpp"
#include "fabricsim/topologies/files/plan_builder.hpp"
#include "fabricsim/topologies/files/readers.hpp"

// BookSim's anynet: "router 0 node 0 node 1 router 1 15", where a lone number is a latency.

namespace fabricsim {
namespace {

struct Item {
  bool isRouter;
  std::string id;
  LinkTraits traits;
};

bool isKeyword(const std::string& word) {
  return canonicalName(word) == "router" || canonicalName(word) == "node";
}

std::vector<Item> itemsOf(const std::vector<std::string>& words) {
  std::vector<Item> items;
  for (auto word = words.begin(); word != words.end();) {
    if (!isKeyword(*word) || word + 1 == words.end()) {
      throw InputError("expected 'router' or 'node' and a number at '{}'", *word);
    }
    const std::int64_t id = parseInteger(word[1], 0, std::numeric_limits<int>::max());
    items.push_back({canonicalName(*word) == "router", std::to_string(id)});
    word += 2;
    if (word != words.end() && items.size() > 1 && !isKeyword(*word)) {
      items.back().traits.delay = parseLinkFigure("latency", *word++);
    }
  }
  return items;
}

class AnynetReader {
 public:
  void read(const std::vector<Item>& items) {
    const Item& head = items.front();
    tally_.addLinks(static_cast<double>(items.size() - 1));
    for (const Item& item : items) {
      const bool isKnown = item.isRouter ? builder_.hasSwitch(item.id) : nodes_.contains(item.id);
      tally_.addDevices(isKnown ? 0 : 1);
    }
    if (head.isRouter) {
      builder_.switchNamed(head.id);
    }
    for (auto item = items.begin() + 1; item != items.end(); ++item) {
      if (head.isRouter && item->isRouter) {
        builder_.addLink(builder_.switchNamed(head.id), builder_.switchNamed(item->id),
                         item->traits);
      } else if (head.isRouter || item->isRouter) {
        attach(head.isRouter ? item->id : head.id, head.isRouter ? head.id : item->id,
               item->traits);
      } else {
        throw InputError("it joins two nodes, and a node must be on a router");
      }
    }
  }

  NetworkFile finish() {
    for (const auto& [name, node] : nodes_) {
      builder_.addNode(node);
    }
    return builder_.finish(PlanBuilder::Repeats::Same);
  }

 private:
  void attach(const std::string& node, const std::string& router, LinkTraits traits) {
    const SwitchId at = builder_.switchNamed(router);
    GraphPlan::Node& known = nodes_.try_emplace(node, GraphPlan::Node{node, at}).first->second;
    if (known.at != at) {
      throw InputError("node {} is on two routers, but a node can have only one link", node);
    }
    if (!mergeTraits(known.traits, traits)) {
      throw InputError("node {} is given two different latencies; make them equal", node);
    }
  }

  PlanBuilder builder_;
  SizeTally tally_;
  std::map<std::string, GraphPlan::Node> nodes_;
};

}  // namespace

bool looksLikeAnynet(const TextLines& lines) {
  const auto firstWordsOf = [](const TextLine& line) { return wordsOf(line.text.substr(0, 200)); };
  // Routers may be declared one by one before any is linked.
  const auto first = std::ranges::find_if_not(lines, [&](const TextLine& line) {
    const std::vector<std::string> words = firstWordsOf(line);
    return words.size() == 2 && isKeyword(words[0]);
  });
  const auto top = first + std::min<std::ptrdiff_t>(lines.end() - first, 5);
  return std::any_of(first, top, [&](const TextLine& line) {
    const std::vector<std::string> words = firstWordsOf(line);
    return words.size() >= 4 && isKeyword(words[0]) && toInteger(words[1]) && isKeyword(words[2]);
  });
}

NetworkFile readAnynet(const TextLines& lines) {
  checkFileLength(lines);
  AnynetReader reader;
  for (const TextLine& line : lines) {
    onLine(line.number, [&] { reader.read(itemsOf(wordsOf(line.text))); });
  }
  return reader.finish();
}

NetworkFile readOneWayAnynet(const TextLines& lines) {
  checkFileLength(lines);
  AnynetReader reader;
  std::map<std::pair<std::string, std::string>, std::uint16_t> delays;
  for (const TextLine& line : lines) {
    onLine(line.number, [&] {
      std::vector<Item> items = itemsOf(wordsOf(line.text));
      for (Item& item : std::span(items).subspan(1)) {
        const std::uint16_t delay = std::exchange(item.traits.delay, 0);
        if (item.isRouter && items.front().isRouter) {
          delays[{items.front().id, item.id}] = delay;
        } else if (delay > 1) {
          throw InputError(
              "it gives a node's link a latency, which BookSim puts on another link; remove it");
        }
      }
      reader.read(items);
    });
  }
  NetworkFile file = reader.finish();
  GraphPlan& plan = file.plan;
  for (GraphPlan::Link& link : plan.links) {
    for (const auto& [from, to] : {std::pair(link.from, link.to), std::pair(link.to, link.from)}) {
      const std::uint16_t delay = delays[{plan.switches[from].name, plan.switches[to].name}];
      plan.oneWayDelays[{from, to}] = delay;
      link.traits.delay = std::max(link.traits.delay, delay);
    }
  }
  return file;
}

}  // namespace fabricsim
