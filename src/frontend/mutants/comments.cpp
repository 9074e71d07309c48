#include "frontend/mutants/comments.hpp"

#include <algorithm>

#include <clang/Lex/Lexer.h>

namespace jackdaw::frontend {

std::vector<Comment> commentsIn(const std::string& source) {
    clang::LangOptions language;
    language.LineComment = true;
    const char* counted = source.c_str();
    clang::Lexer lexer({}, language, counted, counted, counted + source.size());
    lexer.SetCommentRetentionState(true);

    std::vector<Comment> comments;
    std::vector<Comment> waiting;
    unsigned line = 1;
    unsigned lastCodeLine = 0;
    clang::Token token;
    for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
        const char* start = lexer.getBufferLocation() - token.getLength();
        line += std::count(std::exchange(counted, start), start, '\n');
        if (token.is(clang::tok::comment)) {
            (line == lastCodeLine ? comments : waiting)
                .push_back({{start, token.getLength()}, line, line});
            continue;
        }
        lastCodeLine = line;
        for (Comment& comment : std::exchange(waiting, {})) {
            comment.codeLine = line;
            comments.push_back(std::move(comment));
        }
    }
    return comments;
}

} // namespace jackdaw::frontend
