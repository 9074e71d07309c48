#include "frontend/system_calls.hpp"

#include <clang/AST/Expr.h>
#include <fmt/format.h>
#include <llvm/Support/Regex.h>

#include "frontend/walk.hpp"

namespace jackdaw::frontend {
namespace {

bool holdsSystemCall(const clang::FunctionDecl& function) {
    static const llvm::Regex instruction(
        "(^|[[:space:];:])(syscall|sysenter|int[[:space:]]+\\$?(0x80|128|80h)|"
        "\\.byte[[:space:]]+0x0?f,[[:space:]]*0x0?5)($|[[:space:];#/])",
        llvm::Regex::IgnoreCase);
    bool holds = false;
    forEachEvaluated(function.getBody(), [&](const clang::Stmt& node) {
        const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(&node);
        holds |= assembly != nullptr && instruction.match(assembly->getAsmString()->getString());
    });
    return holds;
}

} // namespace

void refuseSystemCalls(Program& program, const Symbols& symbols) {
    std::vector<std::pair<std::uint32_t, std::string>> pending;
    for (std::uint32_t index = 0; index < program.functions.size(); ++index) {
        if (const auto* definition = symbols.definitionOf(index);
            definition != nullptr && holdsSystemCall(*definition)) {
            pending.emplace_back(index, "its inline assembly makes a system call");
        }
    }
    std::set<std::uint32_t> refused;
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const auto [index, reason] = pending[next];
        if (!refused.insert(index).second) {
            continue;
        }
        Function& function = program.functions[index];
        function.skipped = reason;
        function.isAlwaysDiverted = function.isDivertible;
        for (std::uint32_t caller = 0; caller < program.functions.size(); ++caller) {
            if (!function.isDivertible &&
                llvm::is_contained(program.functions[caller].uses.functions, index)) {
                pending.emplace_back(caller, fmt::format("it makes a system call through {}, "
                                                         "which can have no stub",
                                                         function.name));
            }
        }
    }
}

} // namespace jackdaw::frontend
