#include "frontend/host_copy/fixed_calls.hpp"

#include <fmt/format.h>

#include "model/declaration.hpp"

namespace jackdaw::frontend {

using namespace clang;

const FunctionDecl* fixedCalleeOf(const CallExpr& call, ASTContext& context) {
    constexpr std::int64_t lowestMappable = 0x10000;
    Expr::EvalResult callee;
    if (call.getDirectCallee() != nullptr || !call.getCallee()->EvaluateAsRValue(callee, context) ||
        !callee.Val.isLValue() || callee.Val.getLValueBase() ||
        callee.Val.getLValueOffset().getQuantity() < lowestMappable) {
        return nullptr;
    }
    IdentifierInfo& name = context.Idents.get(
        fmt::format("{}0x{:08X}", fixedFunctionPrefix, callee.Val.getLValueOffset().getQuantity()));
    TranslationUnitDecl* unit = context.getTranslationUnitDecl();
    if (const auto* known = unit->lookup(&name).find_first<FunctionDecl>()) {
        return known;
    }
    const QualType type = call.getCallee()->getType()->getPointeeType().IgnoreParens();
    const SourceLocation place = call.getBeginLoc();
    FunctionDecl* function =
        FunctionDecl::Create(context, unit, place, place, &name, type, nullptr, SC_Extern, false,
                             false, type->isFunctionProtoType());
    llvm::SmallVector<ParmVarDecl*> parameters;
    if (const auto* prototype = type->getAs<FunctionProtoType>()) {
        for (const QualType parameter : prototype->param_types()) {
            parameters.push_back(ParmVarDecl::Create(context, function, place, place, nullptr,
                                                     parameter, nullptr, SC_None, nullptr));
        }
    }
    function->setParams(parameters);
    unit->makeDeclVisibleInContext(function);
    return function;
}

} // namespace jackdaw::frontend
