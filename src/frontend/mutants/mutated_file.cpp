#include "frontend/mutants/mutated_file.hpp"

#include <clang/AST/DeclCXX.h>

#include "frontend/mutants/mutants.hpp"
#include "system/files.hpp"

namespace jackdaw::frontend {
namespace {

/// C++ includes C inside `extern "C"`, and sometimes inside a namespace.
void collectNestedDefinitions(const clang::DeclContext& scope,
                              std::vector<const clang::FunctionDecl*>& functions) {
    for (const clang::Decl* declaration : scope.decls()) {
        const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
        if (function != nullptr && function->doesThisDeclarationHaveABody()) {
            functions.push_back(function);
        } else if (llvm::isa<clang::LinkageSpecDecl, clang::NamespaceDecl>(declaration)) {
            collectNestedDefinitions(*llvm::cast<clang::DeclContext>(declaration), functions);
        }
    }
}

std::optional<FunctionText> textOfFunction(const ParsedFile& file,
                                           const clang::FunctionDecl& function) {
    const clang::SourceManager& sources = file.context.getSourceManager();
    const clang::CharSourceRange range = clang::Lexer::makeFileCharRange(
        clang::CharSourceRange::getTokenRange(function.getSourceRange()), sources,
        file.context.getLangOpts());
    if (range.isInvalid() || function.getLocation().isMacroID()) {
        return std::nullopt;
    }
    const Place place = file.placeOf(range.getBegin());
    return FunctionText{fs::weakly_canonical(place.file), place.line,
                        sources.getFileOffset(range.getBegin()),
                        sources.getFileOffset(function.getLocation()) +
                            static_cast<std::uint32_t>(function.getNameAsString().size()),
                        sources.getFileOffset(range.getEnd())};
}

} // namespace

MutatedFile mutatedFile(const fs::path& file, const std::vector<std::string>& flags,
                        std::span<const fs::path> targets) {
    MutatedFile result;
    llvm::StringMap<std::string> canonicalNames;
    const auto canonical = [&](const std::string& name) {
        const auto [entry, isNew] = canonicalNames.try_emplace(name);
        if (isNew) {
            entry->second = fs::weakly_canonical(name).string();
        }
        return entry->second;
    };
    parse({.file = file, .flags = flags, .keepTokens = true}, [&](ParsedFile& parsed) {
        std::vector<const clang::FunctionDecl*> functions;
        collectNestedDefinitions(*parsed.context.getTranslationUnitDecl(), functions);
        std::erase_if(functions, [&](const clang::FunctionDecl* function) {
            const Place place = parsed.placeOf(function->getBody()->getBeginLoc());
            return !llvm::is_contained(targets, canonical(place.file));
        });
        result.mutants = addMutants(parsed, functions);
        if (!result.mutants.empty()) {
            result.text = parsed.edits.text();
        }
        for (const clang::FunctionDecl* function : functions) {
            if (std::optional<FunctionText> text = textOfFunction(parsed, *function)) {
                result.functions.push_back(std::move(*text));
            }
        }
    });
    for (Mutant& mutant : result.mutants) {
        mutant.file = canonical(mutant.file);
    }
    return result;
}

} // namespace jackdaw::frontend
