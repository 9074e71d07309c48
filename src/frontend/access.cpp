#include "frontend/access.hpp"

namespace jackdaw::frontend {

using namespace clang;

std::optional<MemoryAccess> accessIn(const Stmt& node, const ASTContext& context) {
    MemoryAccess access;
    if (const auto* cast = dyn_cast<ImplicitCastExpr>(&node);
        cast != nullptr && cast->getCastKind() == CK_LValueToRValue) {
        access = {cast->getSubExpr(), true, false};
    } else if (const auto* binary = dyn_cast<BinaryOperator>(&node);
               binary != nullptr && binary->isAssignmentOp()) {
        access = {binary->getLHS(), binary->isCompoundAssignmentOp(), true};
    } else if (const auto* unary = dyn_cast<UnaryOperator>(&node);
               unary != nullptr && unary->isIncrementDecrementOp()) {
        access = {unary->getSubExpr(), true, true};
    }
    if (access.lvalue == nullptr || access.lvalue->getType()->isIncompleteType() ||
        !access.lvalue->getType()->isConstantSizeType()) {
        return std::nullopt;
    }
    std::uint64_t firstBit = 0;
    std::uint64_t bits = context.getTypeSize(access.lvalue->getType());
    access.root = access.lvalue->IgnoreParens();
    while (const auto* member = access.isArrow ? nullptr : dyn_cast<MemberExpr>(access.root)) {
        const auto* field = cast<FieldDecl>(member->getMemberDecl());
        firstBit += context.getFieldOffset(field);
        if (field->isBitField()) {
            bits = field->getBitWidthValue(context);
            access.isBitField = true;
        }
        access.isArrow = member->isArrow();
        access.root = access.isArrow ? member->getBase() : member->getBase()->IgnoreParens();
    }
    access.offset = firstBit / 8;
    access.size = (firstBit % 8 + bits + 7) / 8;
    return access;
}

const VarDecl* variableBehind(const Expr& lvalue) {
    const Expr* bare = lvalue.IgnoreParens();
    if (const auto* member = dyn_cast<MemberExpr>(bare)) {
        return member->isArrow() ? nullptr : variableBehind(*member->getBase());
    }
    if (const auto* subscript = dyn_cast<ArraySubscriptExpr>(bare)) {
        const Expr* base = subscript->getBase()->IgnoreParenImpCasts();
        return base->getType()->isArrayType() ? variableBehind(*base) : nullptr;
    }
    const auto* reference = dyn_cast<DeclRefExpr>(bare);
    return reference != nullptr ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
}

} // namespace jackdaw::frontend
