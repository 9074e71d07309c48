#include <map>

#include "frontend/decision_tree.hpp"
#include "frontend/library.hpp"
#include "frontend/probes.hpp"
#include "frontend/source_text.hpp"
#include "frontend/walk.hpp"
#include "support/hash.hpp"

namespace jackdaw::frontend {
namespace {

using namespace clang;

const Expr* controllingExpression(const Stmt& node) {
    if (const auto* statement = dyn_cast<IfStmt>(&node)) {
        return statement->getCond();
    }
    if (const auto* statement = dyn_cast<WhileStmt>(&node)) {
        return statement->getCond();
    }
    if (const auto* statement = dyn_cast<DoStmt>(&node)) {
        return statement->getCond();
    }
    if (const auto* statement = dyn_cast<ForStmt>(&node)) {
        return statement->getCond();
    }
    const auto* choice = dyn_cast<ConditionalOperator>(&node);
    return choice != nullptr ? choice->getCond() : nullptr;
}

Relation relationOf(BinaryOperatorKind opcode) {
    static const std::map<BinaryOperatorKind, Relation> relations = {
        {BO_EQ, Relation::Equal},   {BO_LT, Relation::Less},         {BO_LE, Relation::LessEqual},
        {BO_GT, Relation::Greater}, {BO_GE, Relation::GreaterEqual}, {BO_NE, Relation::NotEqual}};
    const auto found = relations.find(opcode);
    return found != relations.end() ? found->second : Relation::NotEqual;
}

bool comparesText(const Expr& expression) {
    const auto* call = dyn_cast<CallExpr>(expression.IgnoreParenImpCasts());
    return call != nullptr && call->getDirectCallee() != nullptr &&
           !call->getDirectCallee()->hasBody() &&
           libraryFunction(call->getDirectCallee()->getName()).comparesText;
}

/// How a probe holds an operand of one type, and passes it on.
struct Operand {
    Probe probe = Probe::Flag;
    std::string type;
    std::string conversion;
};

Operand operandOf(QualType type, const ASTContext& context) {
    type = type.getAtomicUnqualifiedType().getCanonicalType();
    if (const auto* enumeration = type->getAs<EnumType>()) {
        type = enumeration->getDecl()->getIntegerType().getCanonicalType();
    }
    if (type->isPointerType()) {
        return {Probe::Pointer, "jackdaw_address", "(unsigned long)"};
    }
    if (type->isRealFloatingType()) {
        return {Probe::Float, type.getAsString(), "jackdaw_float"};
    }
    if (type->isIntegerType() && context.getTypeSize(type) <= 64) {
        return {type->isSignedIntegerType() ? Probe::Signed : Probe::Unsigned, type.getAsString()};
    }
    return {};
}

class ConditionPass {
public:
    explicit ConditionPass(Body& body)
        : body_(body), program_(body.program), context_(body.file.context) {}

    void run() {
        const std::uint32_t entry =
            add(body_.declaration.getLocation(), {.probe = Probe::Entry}, 1);
        program_.functions[body_.function].entry = entry;
        body_.prologue += fmt::format("jackdaw_edge({}, {}, 0, 0); ", entry,
                                      program_.conditions[entry].firstEdge);
        forEachEvaluated(body_.declaration.getBody(), [&](const Stmt& node) { visit(node); });
    }

private:
    void visit(const Stmt& node) {
        const auto* binary = dyn_cast<BinaryOperator>(&node);
        if (const Expr* condition = controllingExpression(node)) {
            addDecision(*condition, true);
        } else if (const auto* choice = dyn_cast<SwitchStmt>(&node)) {
            addSwitch(*choice);
        } else if (const auto* entry = dyn_cast<ArraySubscriptExpr>(&node);
                   entry != nullptr && entry->getType()->isFunctionPointerType()) {
            addTableIndex(*entry);
        } else if (binary != nullptr && !probed_.contains(binary) &&
                   (binary->isLogicalOp() || binary->isComparisonOp())) {
            addDecision(*binary, binary->isLogicalOp());
        }
    }

    std::uint32_t add(SourceLocation location, Condition condition, std::uint32_t edges) {
        const Function& function = program_.functions[body_.function];
        const auto index = static_cast<std::uint32_t>(program_.conditions.size());
        const std::uint64_t hash = hashText(
            fmt::format("{} {} {} {}", std::filesystem::path(function.file).filename().string(),
                        function.name, condition.macro, condition.text));
        condition.id = mixHash(hash, ordinals_[hash]++);
        condition.isBranch = condition.isBranch && function.origin == Origin::Unit;
        condition.function = body_.function;
        condition.line = body_.file.placeOf(location).line;
        condition.column = context_.getSourceManager().getExpansionColumnNumber(location);
        condition.firstEdge = program_.edgeCount();
        condition.edgeCount = edges;
        program_.conditionOfEdge.insert(program_.conditionOfEdge.end(), edges, index);
        program_.conditions.push_back(std::move(condition));
        return index;
    }

    [[nodiscard]] Condition named(const Expr& expression, bool isBranch) const {
        auto [text, macro] = sourceTextOf(body_.file, expression.getSourceRange());
        return {.isBranch = isBranch, .text = std::move(text), .macro = std::move(macro)};
    }

    void addDecision(const Expr& root, bool isBranch) {
        if (isConstant(root, context_)) {
            return;
        }
        const DecisionTree tree(root);
        probed_.insert(tree.operators().begin(), tree.operators().end());
        const std::string way = fmt::format("jackdaw_way{}", program_.conditions.size());
        const bool needsWay = std::ranges::any_of(
            tree.leaves(), [](const DecisionTree::Leaf& leaf) { return leaf.contexts > 1; });
        if (needsWay) {
            body_.prologue += fmt::format("unsigned {} = 0; ", way);
        }
        Decision decision{.function = body_.function,
                          .line = body_.file.placeOf(root.getBeginLoc()).line};
        std::vector<std::uint32_t> firstEdges;
        for (const DecisionTree::Leaf& leaf : tree.leaves()) {
            const Expr& expression = *leaf.expression;
            probed_.insert(&expression);
            const bool isFixed = isConstant(expression, context_);
            const std::uint32_t index =
                add(expression.getBeginLoc(), named(expression, isBranch && !isFixed),
                    2 * leaf.contexts);
            firstEdges.push_back(program_.conditions[index].firstEdge);
            decision.conditions.push_back(isFixed ? none : index);
            const std::string arrival = leaf.contexts > 1 ? way : "0";
            wrapLeaf(expression, index, arrival,
                     !needsWay ? ""
                               : fmt::format("{} = {} + (jackdaw_t{} ? {} : {});", way, arrival,
                                             index, leaf.step[1], leaf.step[0]));
        }
        if (tree.leaves().size() > 1 && program_.functions[body_.function].origin == Origin::Unit) {
            decision.text = named(*root.IgnoreParenImpCasts(), true).text;
            decision.vectors = tree.vectors(firstEdges);
            program_.decisions.push_back(std::move(decision));
        }
    }

    /// Only wraps, and evaluates each operand once, so that other passes can edit the same code.
    void wrapLeaf(const Expr& leaf, std::uint32_t index, const std::string& arrival,
                  const std::string& onward) {
        Condition& condition = program_.conditions[index];
        const auto* binary = dyn_cast<BinaryOperator>(&leaf);
        const bool hasTwo =
            binary != nullptr && (binary->isComparisonOp() || binary->getOpcode() == BO_And);
        const Expr& first = hasTwo ? *binary->getLHS() : leaf;
        const Operand operand = operandOf(first.getType(), context_);
        condition.probe = operand.probe;
        std::string declarations;
        std::string operands = fmt::format("jackdaw_t{}, 0", index);
        if (operand.probe != Probe::Flag) {
            declarations = fmt::format("{1} jackdaw_l{0}, jackdaw_r{0} = 0;", index, operand.type);
            operands =
                fmt::format("{1}(jackdaw_l{0}), {1}(jackdaw_r{0})", index, operand.conversion);
            condition.relation = hasTwo ? relationOf(binary->getOpcode()) : Relation::NotEqual;
            if (hasTwo && binary->getOpcode() == BO_And) {
                condition.probe = Probe::Mask;
            } else if (comparesText(first) && operand.probe == Probe::Signed) {
                condition.probe = Probe::Text;
            }
        }
        TokenEdits& edits = body_.file.edits;
        edits.wrap(leaf.getSourceRange(),
                   fmt::format("({{ {} int jackdaw_t{} = !!(", declarations, index),
                   fmt::format("); jackdaw_edge({0}, {1} + 2 * {2} + jackdaw_t{0}, {3}); {4} "
                               "jackdaw_t{0}; }})",
                               index, condition.firstEdge, arrival, operands, onward));
        if (operand.probe != Probe::Flag) {
            edits.wrap(first.getSourceRange(), fmt::format("(jackdaw_l{} = (", index), "))");
            if (hasTwo) {
                edits.wrap(binary->getRHS()->getSourceRange(),
                           fmt::format("(jackdaw_r{} = (", index), "))");
            }
        }
    }

    void addSwitch(const SwitchStmt& choice) {
        const Expr& value = *choice.getCond();
        const Operand operand = operandOf(value.getType(), context_);
        if (isConstant(value, context_) || operand.probe == Probe::Flag) {
            return;
        }
        Condition condition = named(*value.IgnoreParenImpCasts(), true);
        condition.probe = Probe::Switch;
        for (const clang::SwitchCase* label = choice.getSwitchCaseList(); label != nullptr;
             label = label->getNextSwitchCase()) {
            if (const auto* labelled = dyn_cast<CaseStmt>(label)) {
                const Expr& low = *labelled->getLHS();
                const Expr& high = labelled->caseStmtIsGNURange() ? *labelled->getRHS() : low;
                condition.cases.push_back(
                    {integerValue(low, context_).value_or(0),
                     integerValue(high, context_).value_or(0),
                     sourceTextOf(body_.file, {low.getBeginLoc(), high.getEndLoc()}).text,
                     body_.file.placeOf(low.getBeginLoc()).line});
            }
        }
        std::ranges::reverse(condition.cases);
        wrapSwitched(value, operand, std::move(condition));
    }

    /// A table of functions is a switch without branches, so its index only guides the search.
    void addTableIndex(const ArraySubscriptExpr& entry) {
        const Expr& index = *entry.getIdx();
        const Operand operand = operandOf(index.getType(), context_);
        if (isConstant(index, context_) || operand.probe == Probe::Flag) {
            return;
        }
        constexpr std::uint64_t guessedLength = 8;
        constexpr std::uint64_t mostCases = 64;
        const ConstantArrayType* table =
            context_.getAsConstantArrayType(entry.getBase()->IgnoreParenImpCasts()->getType());
        Condition condition = named(*index.IgnoreParenImpCasts(), false);
        condition.probe = Probe::Switch;
        for (std::uint64_t i = 0;
             i < (table != nullptr ? std::min(table->getZExtSize(), mostCases) : guessedLength);
             ++i) {
            condition.cases.push_back(
                {i, i, std::to_string(i), body_.file.placeOf(index.getBeginLoc()).line});
        }
        wrapSwitched(index, operand, std::move(condition));
    }

    void wrapSwitched(const Expr& value, const Operand& operand, Condition condition) {
        std::string table;
        for (std::size_t i = 0; i < condition.cases.size(); ++i) {
            table += fmt::format("case ({0}){1}ULL ... ({0}){2}ULL: taken = {3}; break; ",
                                 operand.type, condition.cases[i].low, condition.cases[i].high, i);
        }
        const auto cases = static_cast<std::uint32_t>(condition.cases.size());
        const std::uint32_t index = add(value.getBeginLoc(), std::move(condition), cases + 1);
        body_.helpers +=
            fmt::format("JACKDAW_INLINE {0} jackdaw_switch{1}({0} value) {{ unsigned taken = {2}; "
                        "switch (value) "
                        "{{ {3}}} jackdaw_edge({1}, {4} + taken, value, 0); return value; }}\n",
                        operand.type, index, cases, table, program_.conditions[index].firstEdge);
        body_.file.edits.wrap(value.getSourceRange(), fmt::format("jackdaw_switch{}((", index),
                              "))");
    }

    Body& body_;
    Program& program_;
    const ASTContext& context_;
    llvm::DenseSet<const Expr*> probed_;
    std::map<std::uint64_t, std::uint64_t> ordinals_;
};

} // namespace

void addConditionProbes(Body& body) {
    ConditionPass(body).run();
}

} // namespace jackdaw::frontend
