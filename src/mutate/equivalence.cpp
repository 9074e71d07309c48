#include "mutate/equivalence.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/Utils/FunctionComparator.h>

#include "project/host_build.hpp"
#include "system/process.hpp"

namespace jackdaw::mutate {
namespace {

using frontend::FunctionText;

/// Each function alone, so that the proof holds for any caller.
constexpr const char* optimisations =
    "function(sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,correlated-propagation,"
    "gvn,dse,instcombine<no-verify-fixpoint>,adce,simplifycfg)";

/// Copies of functions, with and without a mutant, each put behind its original.
class Copies {
public:
    void add(const FunctionText& function, JudgedMutant& judged) {
        Behind& behind = byFileAndEnd_[function.file][function.end];
        auto [source, isNew] = sources_.try_emplace(function.file);
        if (isNew) {
            source->second = readFile(function.file);
        }
        std::string text = source->second.substr(function.begin, function.end - function.begin);
        if (behind.text.empty()) {
            behind.original = addCopy(behind, function, text);
        }
        const Mutant& mutant = judged.mutant;
        text.replace(mutant.offset - function.begin, mutant.original.size(), mutant.replacement);
        pairs_.push_back({&judged, behind.original, addCopy(behind, function, text)});
    }

    void compare(const InstrumentedUnit& unit, double seconds) const {
        llvm::LLVMContext context;
        context.setDiscardValueNames(true);
        const std::unique_ptr<llvm::Module> module =
            pairs_.empty() ? nullptr : compile(unit, seconds, context);
        if (module == nullptr) {
            return;
        }
        std::vector<llvm::Function*> copies(count_);
        for (llvm::Function& function : *module) {
            std::size_t number = 0;
            llvm::StringRef suffix = function.getName().split(mark).second;
            if (!suffix.consumeInteger(10, number) && number < count_) {
                copies[number] = &function;
            } else if (!function.isDeclaration()) {
                function.deleteBody();
                function.setComdat(nullptr);
            }
        }
        LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
        LLVMConsumeError(LLVMRunPasses(llvm::wrap(module.get()), optimisations, nullptr, options));
        LLVMDisposePassBuilderOptions(options);
        llvm::GlobalNumberState globals;
        for (const auto& [judged, original, mutated] : pairs_) {
            if (copies[original] != nullptr && copies[mutated] != nullptr &&
                llvm::FunctionComparator(copies[original], copies[mutated], &globals).compare() ==
                    0) {
                judged->verdict = Verdict::Equivalent;
                judged->reason = "equivalent: its optimised code is the original's";
            }
        }
    }

private:
    static constexpr const char* mark = "__jd_copy";

    struct Behind {
        std::string text;
        std::size_t original = 0;
    };
    struct Pair {
        JudgedMutant* judged;
        std::size_t original;
        std::size_t mutated;
    };

    std::size_t addCopy(Behind& behind, const FunctionText& function, std::string text) {
        text.insert(function.nameEnd - function.begin, fmt::format("{}{}", mark, count_));
        behind.text += fmt::format("\n#line {}\n__attribute__((__used__)) {}", function.line, text);
        return count_++;
    }

    /// Null when the copies do not compile, as when a function spans an `#else`.
    std::unique_ptr<llvm::Module> compile(const InstrumentedUnit& unit, double seconds,
                                          llvm::LLVMContext& context) const {
        const TemporaryDirectory folder;
        const std::string bitcode = folder.path() / "copies.bc";
        Command command{
            .words = {clangProgram}, .directory = unit.directory, .limitSeconds = seconds};
        llvm::append_range(command.words, unit.flags);
        for (const auto& [file, copies] : byFileAndEnd_) {
            std::string text = sources_.at(file);
            for (const auto& [end, behind] : llvm::reverse(copies)) {
                text.insert(end, behind.text);
            }
            const fs::path edited = folder.path() / std::to_string(command.words.size());
            writeFile(edited, text);
            command.words.insert(command.words.end(), {"-Xclang", "-remap-file", "-Xclang",
                                                       file + ";" + edited.string()});
        }
        // A copy's name must make no difference.
        command.words.insert(
            command.words.end(),
            {"-O0", "-Xclang", "-disable-O0-optnone", "-Xclang", "-disable-llvm-passes",
             "-fno-sanitize=all", "-Wno-everything", "-D__func__=\"f\"", "-D__FUNCTION__=\"f\"",
             "-D__PRETTY_FUNCTION__=\"f\"", "-emit-llvm", "-c", unit.source, "-o", bitcode});
        llvm::SMDiagnostic error;
        return run(command).status == 0 ? llvm::parseIRFile(bitcode, error, context) : nullptr;
    }

    std::map<std::string, std::string> sources_;
    std::map<std::string, std::map<std::uint32_t, Behind>> byFileAndEnd_;
    std::vector<Pair> pairs_;
    std::size_t count_ = 0;
};

} // namespace

void setAsideEquivalents(std::span<JudgedMutant> mutants, std::span<const InstrumentedUnit> units,
                         ComparisonLimits limits) {
    std::map<std::uint64_t, JudgedMutant*> survivors;
    for (JudgedMutant& judged : mutants) {
        if (judged.verdict == Verdict::Survived) {
            survivors[keyOf(judged.mutant)] = &judged;
        }
    }
    for (const InstrumentedUnit& unit : units) {
        std::vector<std::pair<const FunctionText*, JudgedMutant*>> wanted;
        for (const Mutant& mutant : unit.mutants) {
            const auto survivor = survivors.extract(keyOf(mutant));
            if (survivor.empty()) {
                continue;
            }
            const auto function = llvm::find_if(unit.functions, [&](const FunctionText& text) {
                return text.nameEnd <= mutant.offset &&
                       mutant.offset + mutant.original.size() <= text.end &&
                       text.file == mutant.file;
            });
            if (function != unit.functions.end()) {
                wanted.emplace_back(&*function, survivor.mapped());
            }
        }
        const auto sizeOf = [](const auto& any) { return any.first->end - any.first->begin; };
        std::ranges::stable_sort(wanted, {}, sizeOf);
        Copies copies;
        std::size_t bytes = 0;
        for (const auto& entry : wanted) {
            bytes += sizeOf(entry);
            if (bytes <= limits.bytes) {
                copies.add(*entry.first, *entry.second);
            }
        }
        copies.compare(unit, limits.seconds);
    }
}

} // namespace jackdaw::mutate
