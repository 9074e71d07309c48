#pragma once

#include <set>

#include "mutate/confine/effects.hpp"

namespace jackdaw::mutate {

/// Keeps mutants from doing, outside their run, what the suite does not do without them.
class Guard {
public:
    using Start = std::function<CommandResult()>;

    struct Outcome {
        CommandResult result;
        std::string refused; ///< The deed at which a process was stopped, if one was.
    };

    /// Without `isNeeded`, or when the user has allowed it, commands run as they are.
    explicit Guard(bool isNeeded);

    /// Lets the suite do anything, and learns what that is.
    CommandResult runOriginal(const Start& start);

    /// A process that has run mutated code may make new files, and do what the original did. Its
    /// changes are undone afterwards, as are those of other processes that the original did not
    /// make.
    [[nodiscard]] Outcome runMutant(const Start& start) const;

private:
    bool isOn_;
    std::set<Effect> originals_; ///< Create names the folder here.
};

} // namespace jackdaw::mutate
