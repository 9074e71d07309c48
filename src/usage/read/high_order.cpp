#include "usage/read/high_order.hpp"

#include <map>
#include <set>

#include <fmt/format.h>

#include "usage/fit.hpp"

namespace jackdaw::usage {
namespace {

constexpr std::size_t longestHistory = 100;
constexpr std::size_t mostHistoryArcs = 2'000'000;

using Trail = std::vector<StateId>;

/// The longest end of `trail` that is among `known`, or else its last state.
template <class Known> Trail longestKnownEnd(Trail trail, const Known& known) {
    while (trail.size() > 1 && !known.contains(trail)) {
        trail.erase(trail.begin());
    }
    return trail;
}

State stateOfTrail(const Draft& draft, const Trail& trail) {
    std::vector<std::string> names;
    for (const StateId state : trail) {
        names.push_back(draft.states[state].name);
    }
    return {historyName(names, false), draft.states[trail.back()].line, {names.back()}};
}

} // namespace

Draft expandHistories(const Draft& draft, const History& history) {
    std::map<Trail, std::vector<ArcId>> rules;
    std::set<Trail> remembered;
    std::set<StateId> leftStates;
    for (ArcId arc = 0; arc < draft.arcs.size(); ++arc) {
        Trail trail = history[arc];
        if (trail.size() > longestHistory) {
            throw InputError({draft.file, draft.arcs[arc].line},
                             fmt::format("this history has more than {} states", longestHistory),
                             "keep the last ones, on which the next step depends");
        }
        trail.push_back(draft.arcs[arc].from);
        leftStates.insert(trail.back());
        rules[trail].push_back(arc);
        for (; !trail.empty(); trail.pop_back()) {
            remembered.insert(trail);
        }
    }

    Draft expanded{{.file = draft.file, .notes = draft.notes}};
    std::map<Trail, StateId> ids;
    std::vector<Trail> trails;
    const auto stateOf = [&](const Trail& trail) {
        const auto [found, added] = ids.try_emplace(trail, trails.size());
        if (added) {
            trails.push_back(trail);
            expanded.add(stateOfTrail(draft, trail));
        }
        return found->second;
    };
    std::set<Trail> used;
    if (!draft.arcs.empty()) {
        stateOf({draft.source});
    }
    for (StateId state = 0; state < trails.size(); ++state) {
        const auto rule = rules.find(longestKnownEnd(trails[state], rules));
        if (rule == rules.end()) {
            if (leftStates.contains(trails[state].back())) {
                throw InputError(
                    expanded.placeOf(state),
                    fmt::format("no history matches a use that is in {}", expanded.describe(state)),
                    "add arcs with an empty history, which apply where no other does");
            }
            continue;
        }
        if (expanded.arcs.size() > mostHistoryArcs + draft.arcs.size()) {
            throw InputError({draft.file},
                             fmt::format("the histories expand into over {} arcs", mostHistoryArcs),
                             "use fewer or shorter histories");
        }
        used.insert(rule->first);
        for (const ArcId id : rule->second) {
            Arc arc = draft.arcs[id];
            Trail next = trails[state];
            next.push_back(arc.to);
            arc.from = state;
            arc.to = stateOf(longestKnownEnd(next, remembered));
            expanded.arcs.push_back(std::move(arc));
        }
    }

    // A history that never arises becomes a state without arcs, to be reported as unreachable.
    std::set<StateId> reached;
    for (const Trail& trail : trails) {
        reached.insert(trail.back());
    }
    for (const auto& [trail, arcs] : rules) {
        if (!used.contains(trail) && (trail.size() > 1 || !reached.contains(trail.back()))) {
            expanded.states[stateOf(trail)].line = draft.arcs[arcs.front()].line;
        }
    }
    return expanded;
}

} // namespace jackdaw::usage
