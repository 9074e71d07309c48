#include "usage/read/guarded_graph.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include <fmt/format.h>

#include "support/text.hpp"
#include "usage/read/guarded_layout.hpp"
#include "usage/read/label.hpp"
#include "usage/read/script.hpp"

namespace jackdaw::usage {
namespace {

/// The variables of each scope and, last, the global ones.
using Scopes = std::vector<Variables>;

constexpr std::size_t mostEdgesTried = 2'000'000;

/// A breadth-first search through the sites and values, in which a use ends where a variable
/// would take more than `mostValues` different values. That keeps every test true to the guards.
class Exploration {
public:
    Exploration(const GuardedGraph& graph, const GuardedLayout& layout, ScriptEngine& engine,
                std::size_t mostValues)
        : graph_(graph), layout_(layout), engine_(engine), mostValues_(mostValues),
          mostStates_(30'000 + 4 * graph.nodes.size()), reached_(layout.sites.size()),
          taken_(graph.edges.size()) {
        draft_.file = graph.file;
        Scopes values(graph.scopes + 1);
        for (const Script& script : graph.setUp) {
            act(script, values);
        }
        for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
            if (layout.siteOfNode[node] == layout.start) {
                act(graph.nodes[node].action, values);
            }
        }
        stateAt(layout.start, std::move(values));
        for (; !open_.empty(); open_.pop_front()) {
            expand(open_.front());
        }
    }

    [[nodiscard]] bool isWhole() const { return draft_.cuts.empty(); }
    [[nodiscard]] bool wantsMoreValues() const { return !unbounded_.empty() && !full_; }
    [[nodiscard]] std::size_t edgesTaken() const { return std::ranges::count(taken_, true); }

    Draft draft(const ReadOptions& options) && {
        for (const std::string& note : layout_.notes) {
            draft_.note(note);
        }
        if (!unbounded_.empty()) {
            draft_.note(fmt::format("{} can keep growing, so a use ends where that would give it "
                                    "more than {} different values",
                                    fmt::join(unbounded_, " and "), mostValues_));
        }
        if (full_) {
            draft_.note(fmt::format("states and values combine in over {} ways, so a use ends "
                                    "where it would leave the nearest of them",
                                    mostStates_));
        }
        for (std::size_t site = 0; site < reached_.size(); ++site) {
            if (!reached_[site] && layout_.sites[site].mustBeReached) {
                reportUnreachable(draft_, layout_.sites[site].place, layout_.sites[site].state.name,
                                  options);
            }
        }
        for (std::size_t id = 0; id < taken_.size(); ++id) {
            const GuardedGraph::Edge& edge = graph_.edges[id];
            if (!taken_[id] && (!edge.from || reached_[layout_.siteOfNode[*edge.from]])) {
                draft_.note(fmt::format("the edge \"{}\" at {} is never open, and is not tested",
                                        edge.name, edge.guard.place.text()));
            }
        }
        return std::move(draft_);
    }

private:
    struct Open {
        StateId state;
        std::size_t site;
        Scopes values;
    };

    const ScriptResult& run(const Script& script, const Scopes& values) {
        Variables visible = values[script.scope];
        visible.insert(values.back().begin(), values.back().end());
        const ScriptResult& result = engine_.run(script.code, visible, script.place);
        if (result.status == ScriptResult::Status::Threw) {
            refuse(script, result);
        }
        return result;
    }

    [[noreturn]] static void refuse(const Script& script, const ScriptResult& result) {
        throw InputError(
            script.place,
            fmt::format("the script \"{}\" fails: {}", oneLine(script.code), result.message),
            "correct it; guards and actions are JavaScript (ES5)");
    }

    void act(const Script& script, Scopes& values) {
        if (layout_.relevant.empty() || trimmed(script.code).empty()) {
            return;
        }
        const ScriptResult& result = run(script, values);
        if (result.status == ScriptResult::Status::NotJavaScript) {
            refuse(script, result);
        }
        if (result.status == ScriptResult::Status::UnknownName) {
            draft_.note(fmt::format("the action at {} stops short: {}", script.place.text(),
                                    result.message));
        }
        values[script.scope].clear();
        values.back().clear();
        for (const auto& variable : result.variables) {
            (variable.first.starts_with("global.") ? values.back() : values[script.scope])
                .insert(variable);
        }
    }

    /// Nothing when the guard is false; otherwise what is left for the tester to bring about.
    std::optional<std::string> conditionOf(const Script& guard, const Scopes& values) {
        if (trimmed(guard.code).empty()) {
            return "";
        }
        const ScriptResult& result = run(guard, values);
        if (result.status == ScriptResult::Status::Ran) {
            return result.truth ? std::optional("") : std::nullopt;
        }
        draft_.note(fmt::format("the guard at {} is left to the tester: {}", guard.place.text(),
                                result.message));
        return oneLine(guard.code);
    }

    /// Empty for values past the limit.
    std::optional<std::string> contextOf(const Scopes& values) {
        std::string context;
        for (std::size_t scope = 0; scope < values.size(); ++scope) {
            for (const auto& [name, value] : values[scope]) {
                if (!layout_.relevant.contains(name.substr(name.find('.') + 1))) {
                    continue;
                }
                std::set<std::string>& seen = seenValues_[{scope, name}];
                if (!seen.contains(value) && seen.size() == mostValues_) {
                    unbounded_.insert(name);
                    return std::nullopt;
                }
                seen.insert(value);
                const bool qualified = graph_.scopes > 1 && scope < graph_.scopes;
                context +=
                    fmt::format("{}{}{} = {}", context.empty() ? "" : ", ", name,
                                qualified ? fmt::format(" of model {}", scope + 1) : "", value);
            }
        }
        return context;
    }

    StateId stateAt(std::size_t site, Scopes values) {
        static const std::string pastLimit = "values past the limit";
        reached_[site] = true;
        std::string context = contextOf(values).value_or(pastLimit);
        if (ids_.size() >= mostStates_ && !ids_.contains({site, context})) {
            full_ = true;
            context = pastLimit;
        }
        const auto [found, added] = ids_.try_emplace({site, context}, draft_.states.size());
        if (added) {
            draft_.states[draft_.add(layout_.sites[site].state)].context = context;
            if (context == pastLimit) {
                draft_.cuts.push_back(found->second);
            } else {
                open_.push_back({found->second, site, std::move(values)});
            }
        }
        return found->second;
    }

    void expand(const Open& here) {
        const GuardedLayout::Site& site = layout_.sites[here.site];
        const std::size_t first = draft_.arcs.size();
        if (tried_ += site.edges.size(); tried_ > mostEdgesTried + 4 * graph_.edges.size()) {
            throw InputError(
                site.place, fmt::format("edges and values combine in over {} ways", mostEdgesTried),
                "let the guards depend on fewer values, or split the model");
        }
        double total = 0;
        for (const std::size_t id : site.edges) {
            const GuardedGraph::Edge& edge = graph_.edges[id];
            if (std::optional<std::string> condition = conditionOf(edge.guard, here.values)) {
                Scopes values = here.values;
                act(edge.action, values);
                act(graph_.nodes[edge.to].action, values);
                draft_.arcs.push_back(
                    {.from = here.state,
                     .to = stateAt(layout_.siteOfNode[edge.to], std::move(values)),
                     .stimulus = edge.name,
                     .probability = layout_.weights[id],
                     .line = edge.action.place.line,
                     .condition = std::move(*condition)});
                total += layout_.weights[id];
                taken_[id] = true;
            }
        }
        if (!site.edges.empty() && draft_.arcs.size() == first) {
            throw InputError(
                site.place,
                fmt::format("guards block every way out of {}", draft_.describe(here.state)),
                "loosen a guard, add an edge without one, or make this an end with --sink");
        }
        for (Arc& arc : std::span(draft_.arcs).subspan(first)) {
            arc.probability /= total;
        }
    }

    const GuardedGraph& graph_;
    const GuardedLayout& layout_;
    ScriptEngine& engine_;
    std::size_t mostValues_;
    std::size_t mostStates_;
    Draft draft_;
    std::map<std::pair<std::size_t, std::string>, StateId> ids_;
    std::deque<Open> open_;
    std::map<std::pair<std::size_t, std::string>, std::set<std::string>> seenValues_;
    std::set<std::string> unbounded_;
    std::vector<bool> reached_;
    std::vector<bool> taken_;
    std::size_t tried_ = 0;
    bool full_ = false;
};

} // namespace

Draft explore(const GuardedGraph& graph, const ReadOptions& options) {
    GuardedLayout layout = layOut(graph, options.source);
    ReadOptions lenient = options;
    lenient.skipUnreachable = options.skipUnreachable || !options.sinks.empty() || graph.hasBlocked;
    for (std::size_t site = 0; site < layout.sites.size(); ++site) {
        if (site != layout.start &&
            std::ranges::count(options.sinks, layout.sites[site].state.name) > 0) {
            layout.sites[site].edges.clear();
        }
    }
    ScriptEngine engine;
    constexpr std::size_t usualValues = 64;
    if (Exploration whole(graph, layout, engine, usualValues); whole.isWhole()) {
        return std::move(whole).draft(lenient);
    }
    // The smallest limit that opens as many edges as any does keeps the tests short.
    std::deque<Exploration> best;
    for (std::size_t values = 4;; values *= 2) {
        const Exploration& next = best.emplace_back(graph, layout, engine, values);
        const bool last = next.edgesTaken() == graph.edges.size() || !next.wantsMoreValues();
        if (best.size() > 1 && (next.isWhole() || next.edgesTaken() > best.front().edgesTaken())) {
            best.pop_front();
        } else if (best.size() > 1) {
            best.pop_back();
        }
        if (last) {
            return std::move(best.front()).draft(lenient);
        }
    }
}

} // namespace jackdaw::usage
