#include "frontend/analyse/omissions.hpp"

#include <clang/Lex/Lexer.h>

#include "frontend/analyse/own_code.hpp"

namespace jackdaw::frontend {
namespace {

using namespace clang;

/// The text from one directive of an `#if` to the next.
struct ConditionalGroup {
    unsigned begin = 0; ///< The offsets of the two directives.
    unsigned end = 0;
    SkippedLines lines;
    bool holdsCode = false;
};

/// Reads a file as it is written, since the preprocessor says nothing of what lies in skipped text.
class GroupReader {
public:
    GroupReader(const ParsedFile& file, FileID id)
        : sources_(file.context.getSourceManager()), id_(id),
          lexer_(id, sources_.getBufferOrFake(id), sources_, file.context.getLangOpts()) {}

    std::vector<ConditionalGroup> read() {
        for (advance(); token_.isNot(tok::eof);) {
            if (token_.is(tok::hash) && token_.isAtStartOfLine()) {
                readDirective();
                continue;
            }
            // The two ends of `extern "C" { ... }` are no code.
            if (!llvm::is_contained({"extern", "\"C\"", "{", "}"}, spelling())) {
                noteCode();
            }
            advance();
        }
        return std::move(groups_);
    }

private:
    struct OpenIf {
        std::size_t group;
        std::string directive;
    };

    void advance() { lexer_.LexFromRawLexer(token_); }

    [[nodiscard]] StringRef spelling() const {
        return {sources_.getCharacterData(token_.getLocation()), token_.getLength()};
    }

    void noteCode() {
        for (const OpenIf& open : open_) {
            groups_[open.group].holdsCode = true;
        }
    }

    void readDirective() {
        const unsigned offset = sources_.getFileOffset(token_.getLocation());
        unsigned lastOffset = offset;
        std::string text = "#";
        StringRef name;
        for (advance(); token_.isNot(tok::eof) && !token_.isAtStartOfLine(); advance()) {
            text += (!name.empty() && token_.hasLeadingSpace() ? " " : "") +
                    spelling().ltrim("\\\r\n").str();
            name = name.empty() ? spelling() : name;
            lastOffset = sources_.getFileOffset(token_.getLocation());
        }
        if (name == "include" && text.ends_with('"') &&
            !isHeader(text.substr(0, text.size() - 1))) {
            noteCode();
        }
        const bool goesOn = name.starts_with("el") && !open_.empty();
        if (goesOn || (name == "endif" && !open_.empty())) {
            ConditionalGroup& group = groups_[open_.back().group];
            group.end = offset;
            group.lines.last = sources_.getLineNumber(id_, offset) - 1;
            text += " of " + open_.back().directive;
            if (!goesOn) {
                open_.pop_back();
            }
        } else if (name.starts_with("if")) {
            open_.push_back({0, text});
        }
        if (goesOn || name.starts_with("if")) {
            open_.back().group = groups_.size();
            groups_.push_back({offset, 0, {sources_.getLineNumber(id_, lastOffset) + 1, 0, text}});
        }
    }

    const SourceManager& sources_;
    FileID id_;
    Lexer lexer_;
    Token token_{};
    std::vector<OpenIf> open_;
    std::vector<ConditionalGroup> groups_;
};

/// A file of X-macros is included several times, and lines that any inclusion reads are compiled.
std::vector<SkippedLines> skippedInAll(const ParsedFile& file, const std::vector<FileID>& ids) {
    const SourceManager& sources = file.context.getSourceManager();
    std::vector<SkippedLines> skipped;
    if (file.edits.skipped().at(ids[0]).empty()) {
        return skipped;
    }
    for (ConditionalGroup& group : GroupReader(file, ids[0]).read()) {
        const auto holdsGroup = [&](SourceRange range) {
            return sources.getFileOffset(range.getBegin()) <= group.begin &&
                   group.end <= sources.getFileOffset(range.getEnd());
        };
        if (group.holdsCode && group.begin < group.end &&
            llvm::all_of(
                ids,
                [&](FileID id) { return llvm::any_of(file.edits.skipped().at(id), holdsGroup); })) {
            skipped.push_back(std::move(group.lines));
        }
    }
    return skipped;
}

} // namespace

void noteOmissions(const ParsedFile& file, const Symbols& symbols, Program& program) {
    const SourceManager& sources = file.context.getSourceManager();
    llvm::DenseSet<const FileEntry*> own;
    for (std::uint32_t index = 0; index < program.functions.size(); ++index) {
        const Function& function = program.functions[index];
        const FunctionDecl* definition = symbols.definitionOf(index);
        if (definition == nullptr || isInLibrary(file, definition->getLocation())) {
            continue;
        }
        const FileID id = sources.getFileID(sources.getExpansionLoc(definition->getLocation()));
        if (function.origin == Origin::Unit) {
            own.insert(sources.getFileEntryForID(id));
        } else if (id != sources.getMainFileID()) {
            program.omissions.uncounted.push_back(
                {function.file, function.line, function.name,
                 "another header defines it; a .c file of that header's name that includes it gets "
                 "its tests"});
        }
    }
    llvm::MapVector<const FileEntry*, std::vector<FileID>> inclusions;
    for (const auto& [id, ranges] : file.edits.skipped()) {
        inclusions[sources.getFileEntryForID(id)].push_back(id);
        if (isOwnFile(file, id)) {
            own.insert(sources.getFileEntryForID(id));
        }
    }
    for (const auto& [entry, ids] : inclusions) {
        if (entry != nullptr && own.contains(entry)) {
            program.omissions.files.push_back(
                {file.placeOf(sources.getLocForStartOfFile(ids[0])).file, skippedInAll(file, ids)});
        }
    }
}

} // namespace jackdaw::frontend
