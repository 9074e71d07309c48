#include "mining/read/transactions.hpp"

#include <algorithm>

#include "mining/characters.hpp"
#include "support/text.hpp"
#include "system/csv.hpp"

namespace jackdaw::mining {
namespace {

bool isTransactionComment(std::string_view line) {
    return line.starts_with('#') || line.starts_with('%') || line.starts_with('@');
}

} // namespace

bool looksLikeTransaction(std::string_view line) {
    Notes ignored;
    return line.starts_with("@ITEM=") || line.starts_with("@CONVERTED") ||
           TransactionParser(true).parse(line, 0, ignored);
}

bool TransactionParser::parseItem(std::string_view word, bool simultaneous) {
    double probability = 1;
    if (word.back() == ')' && word.find('(') != std::string_view::npos) {
        const std::size_t open = word.rfind('(');
        probability = parseCsvNumber(word.substr(open + 1, word.size() - open - 2)).value_or(-1);
        word = word.substr(0, open);
    }
    if (probability > 0) {
        items_.push_back({word, simultaneous, probability});
    }
    return probability >= 0 && probability <= 1 && !word.empty() &&
           (!numbersOnly_ || std::ranges::all_of(word, isDigit));
}

bool TransactionParser::parse(std::string_view line, unsigned number, Notes& notes) {
    line = trimmed(line);
    if (const auto parts = split(line.starts_with("@ITEM=") ? line : "", '='); parts.size() > 2) {
        labels_[std::string(parts[1])] = std::string(parts[2].begin(), line.end());
    }
    if (line.empty() || isTransactionComment(line)) {
        return false;
    }
    items_.clear();
    const bool isSequence = line.ends_with("-2") || line.find(" -1") != std::string_view::npos;
    bool simultaneous = false;
    bool wellFormed = true;
    for (auto at = line.begin(); at < line.end() && wellFormed;) {
        const auto end = std::find_if(at, line.end(), [](char c) { return c == ' ' || c == '\t'; });
        const std::string_view word(at, end);
        if (word == "-1" || word == "-2") {
            simultaneous = false;
        } else if (!word.empty()) {
            wellFormed = parseItem(word, simultaneous);
            simultaneous = isSequence;
        }
        at = end == line.end() ? end : end + 1;
    }
    if (!wellFormed) {
        notes.count("line", "skipped: not a list of items", number);
    } else if (isSequence && std::ranges::any_of(items_, &Item::simultaneous) &&
               std::ranges::any_of(items_, [](auto& item) { return item.probability < 1; })) {
        notes.count("line", "skipped: it has both probabilities and simultaneous items", number);
        return false;
    }
    return wellFormed;
}

void TransactionParser::addTo(Uses& uses, Names& names) {
    for (auto item = items_.begin(); item != items_.end();) {
        steps_.clear();
        do {
            steps_.push_back({names.add(item->name), true, item->probability});
            ++item;
        } while (item != items_.end() && item->simultaneous);
        if (steps_.size() > 1) {
            std::ranges::sort(steps_, {}, &Step::item);
            steps_.erase(std::unique(steps_.begin(), steps_.end()), steps_.end());
        }
        steps_.front().simultaneous = false;
        for (const Step& step : steps_) {
            uses.add(step);
        }
    }
    uses.endUse();
}

std::vector<std::string> TransactionParser::labelled(const Names& names) const {
    std::vector<std::string> result = names.all();
    for (std::string& name : result) {
        if (const auto label = labels_.find(name); label != labels_.end()) {
            name = label->second;
        }
    }
    return result;
}

} // namespace jackdaw::mining
