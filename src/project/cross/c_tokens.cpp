#include "project/cross/c_tokens.hpp"

#include <algorithm>
#include <cctype>

namespace jackdaw {
namespace {

bool isWordCharacter(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// The length of the comment, joined line break or blank that `rest` starts with.
std::size_t gapLength(std::string_view rest) {
    if (rest.starts_with("/*")) {
        return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
    }
    if (rest.starts_with("//")) {
        return std::min(rest.find('\n'), rest.size());
    }
    if (rest.starts_with("\\\n") || rest.starts_with("\\\r\n")) {
        return rest.find('\n') + 1;
    }
    return rest[0] != '\n' && std::isspace(static_cast<unsigned char>(rest[0])) != 0 ? 1 : 0;
}

std::size_t tokenLength(std::string_view rest) {
    if (isWordCharacter(rest[0])) {
        return std::ranges::find_if_not(rest, isWordCharacter) - rest.begin();
    }
    if (rest[0] == '"' || rest[0] == '\'') {
        for (std::size_t at = 1; at < rest.size() && rest[at] != '\n'; ++at) {
            if (rest[at] == rest[0]) {
                return at + 1;
            }
            at += rest.substr(at).starts_with("\\\r\n") ? 2 : rest[at] == '\\' ? 1 : 0;
        }
    }
    return 1;
}

/// Where the body starts among the tokens of a `#define`.
std::size_t macroBodyIn(CTokens tokens) {
    constexpr std::size_t next = 3;
    const bool hasParameters = next < tokens.size() && tokens[next].text == "(" &&
                               tokens[next].text.begin() == tokens[next - 1].text.end();
    return hasParameters ? matchingBracket(tokens, next) + 1 : next;
}

} // namespace

bool CToken::isWord() const {
    return isWordCharacter(text[0]);
}

std::vector<CToken> cTokensOf(std::string_view text) {
    std::vector<CToken> tokens;
    std::vector<std::size_t> hashes;
    unsigned directive = 0;
    bool startsLine = true;
    while (!text.empty()) {
        const std::size_t gap = gapLength(text);
        const std::string_view piece = text.substr(0, gap != 0 ? gap : tokenLength(text));
        text.remove_prefix(piece.size());
        if (gap == 0 && piece == "\n") {
            directive = 0;
            startsLine = true;
        } else if (gap == 0) {
            if (startsLine && piece == "#") {
                hashes.push_back(tokens.size());
                directive = hashes.size();
            }
            tokens.push_back({piece, directive});
            startsLine = false;
        }
    }
    for (const std::size_t hash : hashes) {
        const std::span rest = std::span(tokens).subspan(hash);
        const auto end = std::ranges::find_if(
            rest, [&](const CToken& token) { return token.directive != tokens[hash].directive; });
        const std::span line(rest.begin(), end);
        if (const std::size_t body = macroBodyIn(line);
            body < line.size() && line[1].text == "define") {
            line[body].startsMacroBody = true;
        }
    }
    return tokens;
}

std::size_t matchingBracket(CTokens tokens, std::size_t index) {
    const bool opens = tokens[index].text == "(" || tokens[index].text == "{";
    const bool isBrace = tokens[index].text == "{";
    for (int depth = 0; index < tokens.size(); opens ? ++index : --index) {
        depth += tokens[index].text == (isBrace ? "{" : "(")   ? 1
                 : tokens[index].text == (isBrace ? "}" : ")") ? -1
                                                               : 0;
        if (depth == 0) {
            return index;
        }
    }
    return tokens.size();
}

std::vector<CTokens> splitTokens(CTokens tokens, std::string_view separator) {
    std::vector<CTokens> parts;
    std::size_t first = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].text == "(") {
            at = matchingBracket(tokens, at);
        } else if (tokens[at].text == separator) {
            parts.push_back(tokens.subspan(first, at - first));
            first = at + 1;
        }
    }
    parts.push_back(tokens.subspan(first));
    return parts;
}

std::string spellingOf(CTokens tokens) {
    std::string text;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        text += i > 0 && tokens[i - 1].text.end() != tokens[i].text.begin() ? " " : "";
        for (const char c : tokens[i].text) {
            if (c == '\n') { // A literal goes on in the next line.
                text.erase(text.rfind('\\'));
            } else {
                text += c;
            }
        }
    }
    return text;
}

} // namespace jackdaw
