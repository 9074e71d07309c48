#pragma once

#include <array>
#include <string_view>

#include "model/test_record.hpp"

namespace jackdaw {

/// How one kind of assertion is named in kept files, and written with the macros of jackdaw.h.
struct AssertionForm {
    static constexpr std::size_t noSubject = 9;

    Assertion::Kind kind;
    std::string_view name; ///< Never to change.
    std::string_view opening;
    std::size_t subjectAt;       ///< Its place among the values.
    std::size_t onFirstLine = 1; ///< The operands that no line break precedes.
};

inline constexpr auto assertionForms = [] {
    using enum Assertion::Kind;
    constexpr std::size_t noSubject = AssertionForm::noSubject;
    return std::to_array<AssertionForm>({
        {True, "true", "CHECK(", 0},
        {False, "false", "CHECK(!", 0},
        {Int, "int", "CHECK_INT(", 1},
        {Hex, "hex", "CHECK_HEX(", 1},
        {Float, "float", "CHECK_FLOAT(", 1},
        {Near, "near", "CHECK_NEAR(", 1},
        {Pointer, "pointer", "CHECK_PTR(", 1},
        {Null, "null", "CHECK_NULL(", 0},
        {NotNull, "not-null", "CHECK_NOT_NULL(", 0},
        {Text, "text", "CHECK_STR(", 1},
        {Bytes, "bytes", "CHECK_BYTES(", 0, 2},
        {Filled, "filled", "CHECK_FILLED(", 0, 3},
        {Allocated, "allocated", "CHECK_ALLOCATED(", noSubject},
        {Called, "called", "CHECK_CALLED(", 0},
        {Returned, "returned", "CHECK_RETURNED(", 0},
        {Wrote, "wrote", "CHECK_WROTE(", 0},
        {MoreCalls, "more-calls", "CHECK_MORE_CALLS(", noSubject},
        {NoMoreCalls, "no-more-calls", "CHECK_NO_MORE_CALLS(", noSubject},
        {Ensure, "ensure", "CHECK(", noSubject},
    });
}();

/// The same for the ways in which a tested call ends.
struct CallForm {
    TestedCall::End kind;
    std::string_view name;
    std::string_view opening;
};

inline constexpr auto callForms = std::to_array<CallForm>({
    {TestedCall::End::Returns, "returns", ""},
    {TestedCall::End::Exits, "exits", "CHECK_NO_RETURN("},
    {TestedCall::End::Loops, "loops", "CHECK_LOOPS("},
    {TestedCall::End::Spins, "spins", "CHECK_SPINS("},
});

[[nodiscard]] constexpr const AssertionForm& formOf(Assertion::Kind kind) {
    return assertionForms[static_cast<std::size_t>(kind)];
}

[[nodiscard]] constexpr const CallForm& formOf(TestedCall::End end) {
    return callForms[static_cast<std::size_t>(end)];
}

} // namespace jackdaw
