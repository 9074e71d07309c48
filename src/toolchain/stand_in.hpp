#pragma once

#include <set>

#include "toolchain/target.hpp"

namespace jackdaw::toolchain {

/// How gcc and clang on this machine are made to compile as the project's compiler does.
struct StandIn {
    Refusal refusal;
    Words flags;        ///< Before the file's own.
    Words abiFlags;     ///< After them, and also for code that is linked with it.
    std::string header; ///< C to include before the file. Empty when none is needed.
};

/// What a copy of the source must make up for, since no flag of both compilers does.
struct CopyRules {
    bool crossSyntax = true; ///< Assembly, vendors' keywords, and includes spelt for Windows.
    bool unsignedBitFields = false;
    bool unnamedBitFieldsAlign = false;
    bool ownBareAlignment = false;
    bool unsignedWideLiterals = false;
    bool signedEnums = false;
    bool vendorMacros = false;
};

/// In the copy of a source, these get this prefix, and then have the values that Keil or IAR give
/// them.
inline constexpr std::string_view vendorMacroNames =
    "__CC_ARM __ARMCC_VERSION __ICCARM__ __IAR_SYSTEMS_ICC__ __GNUC__ __clang__";
inline constexpr std::string_view vendorMacroPrefix = "JACKDAW_VENDOR";

/// The stand-in for code that uses `names`. Each of them that a compiler predefines gets the
/// target's definition. Both compilers are asked for their layouts, and any difference is refused.
[[nodiscard]] StandIn standInFor(const Invocation& invocation, const std::set<std::string>& names);

/// The rules that go with a stand-in's header.
[[nodiscard]] CopyRules copyRulesOf(std::string_view header);

} // namespace jackdaw::toolchain
