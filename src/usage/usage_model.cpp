#include "usage/usage_model.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <string_view>
#include <tuple>
#include <unordered_map>

namespace jackdaw::usage {

UsageModel::UsageModel(Model chain)
    : chain_(std::move(chain)), solver_(chain_), chainVisits_(solver_.visitsFrom(chain_.source)),
      drawnArcs_(chain_.arcs.size()) {
    chainVisits_[chain_.sink] = 0;
    expectedLength_ = std::accumulate(chainVisits_.begin(), chainVisits_.end(), 0.0);
    chainVisits_[chain_.sink] = 1;
    if (std::ranges::all_of(chain_.states, &std::string::empty, &State::context)) {
        drawnVisits_ = chainVisits_;
        std::iota(drawnArcs_.begin(), drawnArcs_.end(), 0);
    } else {
        joined_ = joinStates();
    }
}

Model UsageModel::joinStates() {
    Model joined{.file = chain_.file, .notes = chain_.notes};
    std::unordered_map<std::string_view, StateId> byName;
    std::vector<StateId> drawnState;
    const auto weight = [&](StateId state) { return std::max(chainVisits_[state], 1e-200); };
    for (StateId id = 0; id < chain_.states.size(); ++id) {
        const State& state = chain_.states[id];
        const auto [found, added] =
            byName.try_emplace(state.name, static_cast<StateId>(joined.states.size()));
        if (added) {
            joined.states.push_back({state.name, state.line, state.active});
            drawnVisits_.push_back(0);
        }
        drawnState.push_back(found->second);
        drawnVisits_[found->second] += weight(id);
    }
    joined.source = drawnState[chain_.source];
    joined.sink = drawnState[chain_.sink];

    using Key = std::tuple<StateId, unsigned, StateId, std::string_view, std::string_view>;
    std::map<Key, std::vector<ArcId>> alike;
    for (ArcId id = 0; id < chain_.arcs.size(); ++id) {
        const Arc& arc = chain_.arcs[id];
        alike[{drawnState[arc.from], arc.line, drawnState[arc.to], arc.stimulus, arc.condition}]
            .push_back(id);
    }
    for (const auto& [key, members] : alike) {
        Arc arc = chain_.arcs[members.front()];
        arc.from = drawnState[arc.from];
        arc.to = drawnState[arc.to];
        arc.probability = 0;
        for (const ArcId member : members) {
            const Arc& part = chain_.arcs[member];
            arc.probability += weight(part.from) / drawnVisits_[arc.from] * part.probability;
            drawnArcs_[member] = static_cast<ArcId>(joined.arcs.size());
        }
        joined.arcs.push_back(std::move(arc));
    }
    joined.indexArcs();
    return joined;
}

} // namespace jackdaw::usage
