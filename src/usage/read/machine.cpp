#include "usage/read/machine.hpp"

#include <algorithm>
#include <iterator>

namespace jackdaw::usage {

Machine::Machine(const Statechart& chart)
    : chart_(chart), outgoing_(chart.vertices.size()), incoming_(chart.vertices.size()),
      regions_(chart.vertices.size()), specialVertices_(chart.ownerOfRegion.size()),
      entered_(chart.vertices.size()), fired_(chart.transitions.size()) {
    for (const Transition& transition : chart.transitions) {
        outgoing_[transition.from].push_back(&transition);
        incoming_[transition.to].push_back(&transition);
    }
    for (RegionId region = 0; region < chart.ownerOfRegion.size(); ++region) {
        regions_[chart.ownerOfRegion[region]].push_back(region);
    }
    for (VertexId id = 1; id < chart.vertices.size(); ++id) {
        specialVertices_[chart.vertices[id].region].emplace(chart.vertices[id].kind, id);
    }
}

std::vector<VertexId> Machine::innermost(const Configuration& now) const {
    std::set<VertexId> inner = now.active;
    for (const VertexId vertex : now.active) {
        inner.erase(vertex == Statechart::root ? vertex : chart_.parent(vertex));
    }
    return {inner.begin(), inner.end()};
}

bool Machine::hasEnded(const Configuration& now) const {
    const std::vector<VertexId> inner = innermost(now);
    const auto kind = [&](VertexId vertex) { return chart_.vertices[vertex].kind; };
    return std::ranges::count(inner, VertexKind::Terminate, kind) > 0 ||
           std::ranges::all_of(inner, [&](VertexId vertex) {
               return kind(vertex) == VertexKind::Final &&
                      chart_.parent(vertex) == Statechart::root;
           });
}

void Machine::spendOn(const Configuration& now, unsigned line) {
    constexpr std::size_t mostActive = 1000;
    constexpr std::size_t mostEffort = 20'000'000;
    constexpr std::size_t effortOfStep = 8; // In states that it holds.
    effort_ += effortOfStep + now.active.size() + now.memory.size();
    if (now.active.size() > mostActive || effort_ > mostEffort) {
        throw InputError({chart_.file, line},
                         "parallel parts, history and choices combine into too many steps",
                         "test parts that do not depend on each other as separate models");
    }
}

void Machine::leave(Configuration& now, VertexId vertex) const {
    const std::vector<VertexId> inner = innermost(now);
    for (const VertexId leaf : inner) {
        if (chart_.vertices[leaf].kind != VertexKind::State || !chart_.isWithin(leaf, vertex)) {
            continue;
        }
        for (VertexId child = leaf; child != vertex; child = chart_.parent(child)) {
            const RegionId region = chart_.vertices[child].region;
            if (specialVertices_[region].contains(VertexKind::DeepHistory)) {
                now.memory[region].push_back(leaf);
            } else if (specialVertices_[region].contains(VertexKind::ShallowHistory)) {
                now.memory[region] = {child};
            }
        }
    }
    std::erase_if(now.active, [&](VertexId other) { return chart_.isWithin(other, vertex); });
}

void Machine::fire(Configuration& now, std::span<const VertexId> sources,
                   std::span<const VertexId> targets) {
    for (VertexId source : sources) {
        const auto isBeside = [&](VertexId target) {
            return chart_.holderIn(chart_.vertices[source].region, target) != Statechart::root;
        };
        while (chart_.parent(source) != Statechart::root &&
               !std::ranges::all_of(targets, isBeside)) {
            source = chart_.parent(source);
        }
        leave(now, source);
    }
    std::vector<VertexId> added;
    std::set<RegionId> filled;
    for (const VertexId target : targets) {
        for (VertexId vertex = target; now.active.insert(vertex).second;
             vertex = chart_.parent(vertex)) {
            added.push_back(vertex);
            entered_[vertex] = true;
            if (vertex == Statechart::root) {
                break;
            }
            filled.insert(chart_.vertices[vertex].region);
            if (!chart_.vertices[vertex].isTransient()) {
                now.memory.erase(chart_.vertices[vertex].region);
            }
        }
    }
    for (const VertexId vertex : added) {
        for (const RegionId region : regions_[vertex]) {
            const auto initial = specialVertices_[region].find(VertexKind::Initial);
            if (!filled.contains(region) && initial != specialVertices_[region].end()) {
                now.active.insert(initial->second);
                entered_[initial->second] = true;
            }
        }
    }
}

void Machine::fire(Configuration& now, const Transition& transition) {
    spendOn(now, transition.line);
    const bool joins = chart_.vertices[transition.to].kind == VertexKind::Join;
    std::vector<VertexId> sources;
    for (const Transition* part : joins ? incoming_[transition.to] : std::vector{&transition}) {
        sources.push_back(part->from);
        fired_[part - chart_.transitions.data()] = true;
    }
    if (transition.local) {
        const auto isBesideTarget = [&](VertexId id) {
            return id != Statechart::root && chart_.parent(id) == transition.from &&
                   chart_.holderIn(chart_.vertices[id].region, transition.to) != Statechart::root;
        };
        sources.clear();
        std::ranges::copy_if(now.active, std::back_inserter(sources), isBesideTarget);
    }
    if (!transition.internal) {
        fire(now, sources, {&transition.to, 1});
    }
}

/// A region without a final state could never complete, so it is not waited for.
bool Machine::isComplete(const Configuration& now, VertexId state) const {
    return std::ranges::none_of(now.active, [&](VertexId id) {
        const Vertex& vertex = chart_.vertices[id];
        return id != Statechart::root && chart_.parent(id) == state &&
               vertex.kind != VertexKind::Final &&
               specialVertices_[vertex.region].contains(VertexKind::Final);
    });
}

bool Machine::isEnabled(const Configuration& now, const Transition& transition) const {
    if (chart_.vertices[transition.to].kind == VertexKind::Join) {
        const std::vector<const Transition*>& parts = incoming_[transition.to];
        return parts.front() == &transition &&
               std::ranges::all_of(parts, [&](const Transition* part) {
                   return now.active.contains(part->from) && isComplete(now, part->from);
               });
    }
    if (transition.trigger.empty()) {
        return isComplete(now, transition.from);
    }
    return std::ranges::none_of(now.active, [&](VertexId inner) {
        return inner != transition.from && chart_.isWithin(inner, transition.from) &&
               (std::ranges::count(chart_.vertices[inner].deferred, transition.trigger) > 0 ||
                std::ranges::any_of(outgoing_[inner], [&](const Transition* other) {
                    return other->trigger == transition.trigger && other->guard.empty();
                }));
    });
}

/// A state's own probabilities come off the top of its `share`, and the states inside it divide
/// the rest with its other transitions, by their numbers of options.
void Machine::weigh(std::span<Option*> options, VertexId state, double share) const {
    std::vector<Option*> own;
    std::map<VertexId, std::vector<Option*>> inside;
    std::vector<double> parts;
    for (Option* option : options) {
        VertexId child = option->transition->from;
        while (child != state && chart_.parent(child) != state) {
            child = chart_.parent(child);
        }
        (child == state ? own : inside[child]).push_back(option);
    }
    double stated = 0;
    for (const Option* option : own) {
        parts.push_back(option->transition->probability);
        stated += std::max(parts.back(), 0.0);
    }
    parts.resize(options.size(), unstated);
    const bool allStated = std::ranges::count(parts, unstated) == 0;
    const bool partial = !regions_[state].empty() || own.size() < outgoing_[state].size();
    if (allStated && partial && stated > 0 && stated < 1) {
        std::ranges::for_each(parts, [&](double& part) { part /= stated; });
    }
    if (!inside.empty() && addsUp(std::span(parts).first(own.size())) && !addsUp(parts)) {
        // They say how the state is left, not how often.
        const double scale = static_cast<double>(own.size()) / static_cast<double>(parts.size());
        std::ranges::for_each(std::span(parts).first(own.size()),
                              [&](double& part) { part *= scale; });
    }
    shareRemainder(parts, {chart_.file, options.front()->transition->line},
                   chart_.vertices[state].name);
    for (std::size_t i = 0; i < own.size(); ++i) {
        own[i]->probability = share * parts[i];
    }
    for (auto& [child, theirs] : inside) {
        weigh(theirs, child, share * parts.back() * static_cast<double>(theirs.size()));
    }
}

std::vector<Machine::Option> Machine::options(const Configuration& now) const {
    std::vector<Option> found;
    std::vector<double> flat;
    for (const VertexId state : now.active) {
        for (const Transition* transition : outgoing_[state]) {
            if (isEnabled(now, *transition)) {
                found.push_back({transition, 0});
                flat.push_back(transition->probability);
            }
        }
    }
    if (found.empty()) {
        return found;
    }
    if (innermost(now).size() == 1 && addsUp(flat)) {
        shareRemainder(flat, {}, {});
        for (std::size_t i = 0; i < found.size(); ++i) {
            found[i].probability = flat[i];
        }
    } else {
        std::vector<Option*> all(found.size());
        std::ranges::transform(found, all.begin(), [](Option& option) { return &option; });
        weigh(all, Statechart::root, 1);
    }
    return found;
}

} // namespace jackdaw::usage
