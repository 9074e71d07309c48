#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "frontend/mutants/operators.hpp"

namespace jackdaw::frontend::mutants {

using namespace clang;

namespace {

/// Each row also serves the operator's compound assignment.
struct ArithmeticSwap {
    BinaryOperatorKind from;
    BinaryOperatorKind to;
    const char* operatorName;
    const char* integerDistance;
    const char* floatDistance = nullptr;
};

constexpr const char* sumDistance =
    "a + b != a - b || a == 0 ? 0 : b == 0 ? 1e300 : __builtin_fabs(a / b)";
constexpr const char* productDistance = "b == 1 || (a == 0 && b != 0 && b - b == 0)";

constexpr std::array<ArithmeticSwap, 10> arithmeticSwaps = {{
    {BO_Add, BO_Sub, "arithmetic", "b == 0", sumDistance},
    {BO_Sub, BO_Add, "arithmetic", "b == 0", sumDistance},
    {BO_Mul, BO_Div, "arithmetic", productDistance, productDistance},
    {BO_Div, BO_Mul, "arithmetic", productDistance, productDistance},
    {BO_Rem, BO_Div, "arithmetic", "b > 0 && a % b == a / b"},
    {BO_And, BO_Or, "bitwise", "a == b"},
    {BO_Or, BO_And, "bitwise", "a == b"},
    {BO_Xor, BO_Or, "bitwise", "(a & b) == 0"},
    {BO_Shl, BO_Shr, "shift", "(a == 0) + (b == 0)"},
    {BO_Shr, BO_Shl, "shift", "(a == 0) + (b == 0)"},
}};

std::string_view signOf(BinaryOperatorKind kind) {
    return BinaryOperator::getOpcodeStr(kind);
}

const char* distanceOf(const ArithmeticSwap& swap, QualType type) {
    return type->isRealFloatingType() ? swap.floatDistance : swap.integerDistance;
}

void swapInfix(Sites& sites, const FunctionTree& tree, const BinaryOperator& node,
               const ArithmeticSwap& swap) {
    const bool pointer = node.getLHS()->getType()->isPointerType();
    const std::string left = pointer ? "__auto_type" : numberTypeName(node.getLHS()->getType());
    const std::string right = numberTypeName(node.getRHS()->getType());
    if (left.empty() || right.empty()) {
        return;
    }
    const std::string a = sites.temporary();
    const std::string b = sites.temporary();
    if (const auto on = sites.add(tree,
                                  {{swap.operatorName, swappedOperator(tree, node, swap.to),
                                    distanceOf(swap, node.getType())}},
                                  {{pointer ? right : left, pointer ? "0" : a}, {right, b}})) {
        bindOperands(sites, node, fmt::format("{} {} =", left, a), fmt::format("{} {} =", right, b),
                     fmt::format("{0} ? {1} {3} {2} : {1} {4} {2}", *on, a, b, signOf(swap.to),
                                 signOf(swap.from)));
    }
}

Proposal assignmentSwap(const BinaryOperator& node, const ArithmeticSwap& swap,
                        std::string distance) {
    return {"assignment",
            {&node, node.getOperatorLoc(), {fmt::format("{}=", signOf(swap.to))}},
            std::move(distance)};
}

/// `x -= y` is `x += -y`, which needs no address, so it also serves bit-fields.
void swapSumAssignment(Sites& sites, const FunctionTree& tree, const CompoundAssignOperator& node,
                       const ArithmeticSwap& swap) {
    const QualType sum = node.getComputationResultType();
    const std::string type = sum->isPointerType() ? "long" : numberTypeName(sum);
    if (type.empty()) {
        return;
    }
    const std::string b = sites.temporary();
    const char* distance = sum->isRealFloatingType() ? "0" : "a == 0";
    if (const auto on = sites.add(tree, {assignmentSwap(node, swap, distance)}, {{type, b}})) {
        sites.file.edits.replace(node.getOperatorLoc(),
                                 fmt::format("{}= ({{ {} {} = (", signOf(swap.from), type, b));
        sites.file.edits.wrap(node.getSourceRange(), "",
                              fmt::format("); {0} ? -{1} : {1}; }})", *on, b));
    }
}

const VarDecl* registerVariableIn(const Expr& target) {
    const Expr* base = target.IgnoreParens();
    for (const MemberExpr* member = nullptr;
         (member = dyn_cast<MemberExpr>(base)) != nullptr && !member->isArrow();) {
        base = member->getBase()->IgnoreParens();
    }
    const auto* name = dyn_cast<DeclRefExpr>(base);
    const auto* variable = name == nullptr ? nullptr : dyn_cast<VarDecl>(name->getDecl());
    return variable != nullptr && variable->getStorageClass() == SC_Register ? variable : nullptr;
}

void swapAssignment(Sites& sites, const FunctionTree& tree, const CompoundAssignOperator& node,
                    const ArithmeticSwap& swap) {
    const Expr& target = *node.getLHS();
    const std::string stored = numberTypeName(target.getType());
    const std::string left = numberTypeName(node.getComputationLHSType());
    const std::string right = numberTypeName(node.getRHS()->getType());
    const VarDecl* inRegister = registerVariableIn(target);
    if (stored.empty() || left.empty() || right.empty() || target.getObjectKind() != OK_Ordinary ||
        (inRegister != nullptr && !isa<DeclRefExpr>(target.IgnoreParens()))) {
        return;
    }
    const std::string a = sites.temporary();
    const std::string b = sites.temporary();
    const std::string place = inRegister ? inRegister->getNameAsString() : "*" + a;
    // Another read of a volatile object would be another event.
    const bool isVolatile = target.getType().isVolatileQualified();
    const char* distance = isVolatile ? "0" : distanceOf(swap, node.getComputationLHSType());
    const auto on = sites.add(tree, {assignmentSwap(node, swap, distance)},
                              {{left, isVolatile ? "0" : place}, {right, b}});
    if (!on) {
        return;
    }
    // An assignment stays between the operands, so that the compiler keeps its order for them.
    // The target may be a member of a packed struct.
    const std::string opening =
        inRegister ? "*((void)sizeof("
                   : fmt::format("typedef {0} {1} __attribute__((__aligned__(1))) {2}t; "
                                 "{2}t *{2}; *({2} = ({2}t *)&(",
                                 isVolatile ? "volatile" : "", stored, a);
    sites.file.edits.replace(node.getOperatorLoc(), fmt::format("), &{}) = (", b));
    sites.file.edits.wrap(node.getSourceRange(), fmt::format("({{ {} {}; {}", right, b, opening),
                          fmt::format("); {0} ? ({1} {3}= {2}) : ({1} {4}= {2}); }})", *on, place,
                                      b, signOf(swap.to), signOf(swap.from)));
}

bool valueIsDropped(const FunctionTree& tree, const Expr& node) {
    const auto* loop = dyn_cast_or_null<ForStmt>(tree.parentOf(node));
    return tree.isStatement(node) || (loop != nullptr && loop->getInc() == &node);
}

} // namespace

TokenChange swappedOperator(const FunctionTree& tree, const BinaryOperator& node,
                            BinaryOperatorKind other) {
    const auto isRival = [&](const Stmt* neighbour) {
        const auto* binary = dyn_cast_or_null<BinaryOperator>(neighbour);
        return binary != nullptr && ((binary->isLogicalOp() && node.isLogicalOp()) ||
                                     (binary->isBitwiseOp() && node.isBitwiseOp()));
    };
    const bool outer = isRival(tree.writtenParentOf(node));
    const bool left = isRival(node.getLHS()->IgnoreImpCasts());
    const bool right = isRival(node.getRHS()->IgnoreImpCasts());
    if (!outer && !left && !right) {
        return {&node, node.getOperatorLoc(), {std::string(signOf(other))}};
    }
    return {&node,
            node.getSourceRange(),
            {std::string(int{outer} + int{left}, '('), node.getLHS()->getSourceRange(),
             fmt::format("{} {} {}", left ? ")" : "", signOf(other), right ? "(" : ""),
             node.getRHS()->getSourceRange(), std::string(int{outer} + int{right}, ')')}};
}

void bindOperands(Sites& sites, const BinaryOperator& node, const std::string& first,
                  const std::string& second, const std::string& result) {
    sites.file.edits.replace(node.getOperatorLoc(), fmt::format("); {} (", second));
    sites.file.edits.wrap(node.getSourceRange(), fmt::format("({{ {} (", first),
                          fmt::format("); {}; }})", result));
}

void swapArithmetic(Sites& sites, const FunctionTree& tree, const Stmt& node) {
    const auto* binary = dyn_cast<BinaryOperator>(&node);
    if (binary == nullptr || tree.holdsTemporary(node)) {
        return;
    }
    const auto* assignment = dyn_cast<CompoundAssignOperator>(binary);
    const BinaryOperatorKind kind =
        assignment ? BinaryOperator::getOpForCompoundAssignment(binary->getOpcode())
                   : binary->getOpcode();
    const auto* swap = std::ranges::find(arithmeticSwaps, kind, &ArithmeticSwap::from);
    if (swap == arithmeticSwaps.end()) {
        return;
    }
    if (assignment == nullptr) {
        swapInfix(sites, tree, *binary, *swap);
    } else if (BinaryOperator::isAdditiveOp(kind)) {
        swapSumAssignment(sites, tree, *assignment, *swap);
    } else {
        swapAssignment(sites, tree, *assignment, *swap);
    }
}

void swapIncrement(Sites& sites, const FunctionTree& tree, const Stmt& node) {
    const auto* unary = dyn_cast<UnaryOperator>(&node);
    if (unary == nullptr || !unary->isIncrementDecrementOp() || tree.holdsTemporary(node)) {
        return;
    }
    const QualType type = unary->getSubExpr()->getType();
    const std::string name = numberTypeName(type);
    // The old value is worked out from the new one, which these types do not allow.
    const bool needsOldValue = unary->isPostfix() && !valueIsDropped(tree, *unary);
    if ((name.empty() && !type->isPointerType()) || type->isBooleanType() ||
        (needsOldValue && (type->isFloatingType() || unary->getSubExpr()->refersToBitField()))) {
        return;
    }
    const auto on = sites.add(
        tree,
        {{"increment", {unary, unary->getOperatorLoc(), {unary->isIncrementOp() ? "--" : "++"}}}});
    if (!on) {
        return;
    }
    const std::string step = fmt::format("{}(1 - 2 * {})", unary->isIncrementOp() ? "" : "-", *on);
    sites.file.edits.replace(unary->getOperatorLoc(), "");
    if (needsOldValue) {
        const std::string d = sites.temporary();
        sites.file.edits.wrap(
            node.getSourceRange(),
            fmt::format("({{ int {}; {}(((", d, name.empty() ? "" : "(" + name + ")") +
                fmt::format("{} = {}), (", d, step),
            fmt::format(") += {0}) - {0}); }})", d));
    } else {
        sites.file.edits.wrap(node.getSourceRange(), "((", ") += " + step + ")");
    }
}

void dropSign(Sites& sites, const FunctionTree& tree, const Stmt& node) {
    const auto* unary = dyn_cast<UnaryOperator>(&node);
    if (unary == nullptr || (unary->getOpcode() != UO_Minus && unary->getOpcode() != UO_Not) ||
        tree.holdsTemporary(node)) {
        return;
    }
    const std::string type = numberTypeName(unary->getType());
    if (type.empty()) {
        return;
    }
    const bool keepsZero = unary->getOpcode() == UO_Minus && unary->getType()->isIntegerType();
    const std::string a = sites.temporary();
    if (const auto on =
            sites.add(tree,
                      {{"negation",
                        {unary, node.getSourceRange(), {unary->getSubExpr()->getSourceRange()}},
                        keepsZero ? "a == 0" : "0"}},
                      {{type, a}})) {
        sites.file.edits.replace(unary->getOperatorLoc(), "");
        sites.file.edits.wrap(node.getSourceRange(), fmt::format("({{ {} {} = (", type, a),
                              fmt::format("); {0} ? {1} : {2}{1}; }})", *on, a,
                                          UnaryOperator::getOpcodeStr(unary->getOpcode()).str()));
    }
}

} // namespace jackdaw::frontend::mutants
