#include "usage/read/graph_builder.hpp"

#include <fmt/format.h>

#include "usage/read/pattern.hpp"

namespace jackdaw::usage {
namespace {

std::string takeMatch(std::string& label, const Pattern& pattern) {
    std::string found;
    if (pattern.within(label, &found)) {
        RE2::Replace(&label, pattern, " ");
    }
    return found;
}

} // namespace

void GraphBuilder::setUp(const std::string& code, const Place& place) {
    graph_.setUp.push_back({code, scope_, place});
}

void GraphBuilder::block(const std::string& id, const std::string& name) {
    blocked_.insert(id);
    graph_.hasBlocked = true;
    graph_.notes.push_back(fmt::format("\"{}\" is marked as blocked, and is left out", name));
}

void GraphBuilder::addNode(const std::string& id, const std::string& name,
                           const std::string& shared, const std::string& action,
                           const Place& place) {
    if (!nodes_.emplace(id, graph_.nodes.size()).second) {
        throw InputError(place, fmt::format("two vertices have the id \"{}\"", id),
                         "give each its own");
    }
    graph_.nodes.push_back({id, oneLine(name), shared, {action, scope_, place}});
}

bool GraphBuilder::addEdge(const std::string& from, const std::string& to, const Label& label,
                           const Place& place) {
    if (blocked_.contains(from) || blocked_.contains(to)) {
        return false;
    }
    const auto node = [&](const std::string& id) {
        const auto found = nodes_.find(id);
        if (found == nodes_.end()) {
            throw InputError(
                place,
                fmt::format("the edge \"{}\" names the vertex \"{}\", which does not exist",
                            label.trigger, id),
                "connect both of its ends");
        }
        return found->second;
    };
    graph_.edges.push_back({from.empty() ? std::nullopt : std::optional(node(from)),
                            node(to),
                            label.trigger,
                            {label.guard, scope_, place},
                            {label.action, scope_, place},
                            label.probability == 0 ? unstated : label.probability});
    return true;
}

void GraphBuilder::addLabelledNode(const std::string& id, std::string label, const Place& place) {
    static const Pattern shared(R"((?-i)\bSHARED\s*:\s*(\S+))");
    static const Pattern init(R"((?-i)\bINIT\s*:(.*))");
    if (takeKeywords(id, label)) {
        return;
    }
    const std::string key = takeMatch(label, shared);
    setUp(takeMatch(label, init), place);
    const Label parts = parseLabel(label, place);
    addNode(id, parts.trigger, key, parts.action, place);
}

void GraphBuilder::addLabelledEdge(const std::string& from, const std::string& to,
                                   std::string label, const Place& place) {
    static const Pattern weight(R"((?:^|\s)weight\s*=\s*([\d.,]+)\s*$)");
    static const Pattern dependency(R"((?:^|\s)dependency\s*=\s*(\d+))");
    if (takeKeywords("edge " + from + " " + to, label)) {
        return;
    }
    takeMatch(label, dependency);
    const std::string number = takeMatch(label, weight);
    Label parts = parseLabel(label, place);
    parts.probability = number.empty() ? parts.probability : parseProbability(number, place);
    addEdge(from, to, parts, place);
}

bool GraphBuilder::takeKeywords(const std::string& id, std::string& label) {
    static const Pattern remarks(R"((?-i)/\*.*?\*/|(?:^|\s)//[^\n]*|\bREQTAG\s*[:=][^\n]*)");
    static const Pattern blocked(R"((?-i)\b(BLOCKED)\b)");
    RE2::GlobalReplace(&label, remarks, " ");
    const bool isBlocked = !takeMatch(label, blocked).empty();
    if (isBlocked) {
        block(id, oneLine(label));
    }
    return isBlocked;
}

} // namespace jackdaw::usage
