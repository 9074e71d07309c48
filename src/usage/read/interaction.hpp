#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "usage/read/statechart.hpp"

namespace jackdaw::usage {

struct Fragment;

/// One branch of a combined fragment, or a whole sequence diagram.
struct Operand {
    std::string guard;
    double probability = unstated; ///< In a loop: of a further round.
    unsigned line = 0;
    std::vector<Fragment> fragments;
};

/// An alternative with a single operand is optional.
enum class Operator : std::uint8_t { Message, Alternative, Loop, Break, Parallel, Group };

struct Fragment {
    Operator kind = Operator::Message;
    std::string text;  ///< A message's stimulus.
    std::string route; ///< And who sends it to whom.
    unsigned line = 0;
    std::vector<Operand> operands;
    unsigned fewestRounds = 1;
    std::optional<unsigned> mostRounds;
};

/// A fragment for UML's operator of this name, without operands. Nothing for `neg`, which shows
/// what must not happen.
[[nodiscard]] std::optional<Fragment> combinedFragment(std::string_view name, unsigned line);

[[nodiscard]] std::string forbiddenFragmentNote(unsigned line);

/// The state machine that runs through a sequence diagram. Its triggers are the messages.
[[nodiscard]] Statechart statechartOf(const Operand& interaction, const std::string& file);

} // namespace jackdaw::usage
