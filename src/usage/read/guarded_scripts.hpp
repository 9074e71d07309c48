#pragma once

#include <optional>
#include <string>
#include <vector>

#include "usage/read/guarded_graph.hpp"
#include "usage/read/script.hpp"

namespace jackdaw::usage {

/// The variables of each scope and, last, the global ones.
using Scopes = std::vector<Variables>;

/// Runs a graph's guards and actions. What only the tester can know is noted in `model`.
class GuardedScripts {
public:
    GuardedScripts(ScriptEngine& engine, Model& model) : engine_(engine), model_(model) {}

    /// A statement that names something undefined makes the variables that it sets undefined.
    void act(const Script& action, Scopes& values);

    /// Nothing when the guard is false; otherwise what is left for the tester to bring about.
    std::optional<std::string> conditionOf(const Script& guard, const Scopes& values);

private:
    const ScriptResult& run(const Script& script, const Scopes& values);
    void actByStatement(const Script& action, Scopes& values);

    ScriptEngine& engine_;
    Model& model_;
};

} // namespace jackdaw::usage
