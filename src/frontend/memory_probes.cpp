#include <llvm/ADT/StringExtras.h>

#include "frontend/access.hpp"
#include "frontend/locals.hpp"
#include "frontend/probes.hpp"
#include "frontend/source_text.hpp"
#include "frontend/walk.hpp"
#include "model/registers.hpp"

namespace jackdaw::frontend {
namespace {

using namespace clang;

bool pointsToRegisters(QualType pointer) {
    const QualType pointee = pointer->getPointeeType();
    const RecordDecl* record = pointee->getAsRecordDecl();
    return pointee.isVolatileQualified() || (record != nullptr && record->hasVolatileMember());
}

/// The address of an lvalue that lies at a number, as registers do.
std::optional<std::uint32_t> fixedAddressOf(const Expr& lvalue, const ASTContext& context) {
    Expr::EvalResult result;
    if (!lvalue.isLValue() || !lvalue.EvaluateAsLValue(result, context) ||
        result.Val.getLValueBase()) {
        return std::nullopt;
    }
    const auto address = static_cast<std::uint64_t>(result.Val.getLValueOffset().getQuantity());
    const bool fits = context.getTypeSize(context.VoidPtrTy) == 32 || address >> 32U == 0;
    return fits && static_cast<std::uint32_t>(address) >= lowestRegister
               ? std::optional(static_cast<std::uint32_t>(address))
               : std::nullopt;
}

/// A struct's last member may be longer than it is declared: `char data[1]`.
std::uint64_t declaredLength(const Expr& base, const ASTContext& context) {
    const Expr* array = base.IgnoreParenImpCasts();
    const ConstantArrayType* type = context.getAsConstantArrayType(array->getType());
    if (type == nullptr || array->isFlexibleArrayMemberLike(
                               const_cast<ASTContext&>(context),
                               LangOptions::StrictFlexArraysLevelKind::OneZeroOrIncomplete)) {
        return 0;
    }
    return type->getZExtSize();
}

class MemoryPass {
public:
    explicit MemoryPass(Body& body)
        : body_(body), context_(body.file.context), addressed_(addressedLocals(body.declaration)) {}

    void run() {
        forEachEvaluated(body_.declaration.getBody(), [&](const Stmt& node) {
            if (const auto access = accessIn(node, context_); access && needsProbe(*access)) {
                probe(*access);
                checkIndexes(*access->lvalue);
            } else if (const auto* cast = dyn_cast<CastExpr>(&node);
                       cast != nullptr && cast->getCastKind() == CK_IntegralToPointer) {
                if (!noteAddresses(*cast->getSubExpr()) && pointsToRegisters(cast->getType()) &&
                    !isConstant(*cast, context_)) {
                    noteAddress(standInBase);
                }
                namePeripheral(*cast);
            } else if (const auto* binary = dyn_cast<BinaryOperator>(&node);
                       binary != nullptr && binary->getOpcode() == BO_Sub &&
                       binary->getRHS()->getType()->isPointerType() &&
                       !isConstant(*binary, context_)) {
                checkDifference(*binary);
            } else if (binary != nullptr && scrambles(*binary)) {
                refuseAddressesIn(*binary);
            }
        });
    }

private:
    /// As a hash does, and a test of alignment does not.
    [[nodiscard]] bool scrambles(const BinaryOperator& binary) const {
        return binary.getOpcode() == BO_Xor || binary.getOpcode() == BO_Mul ||
               (binary.getOpcode() == BO_Rem && !isConstant(*binary.getRHS(), context_));
    }

    /// What comes of an address differs from run to run, as its distance from null does.
    void refuseAddressesIn(const BinaryOperator& binary) {
        forEachEvaluated(&binary, [&](const Stmt& node) {
            const auto* cast = dyn_cast<CastExpr>(&node);
            if (cast != nullptr && cast->getCastKind() == CK_PointerToIntegral &&
                !isConstant(*cast, context_) && refused_.insert(cast).second) {
                body_.file.edits.wrap(
                    cast->getSubExpr()->getSourceRange(), "({ __auto_type jackdaw_end = (",
                    "); jackdaw_subtract(0, (jackdaw_address)jackdaw_end); jackdaw_end; })");
            }
        });
    }

    void checkDifference(const BinaryOperator& difference) {
        const std::string left = fmt::format("jackdaw_p{}", temporaries_++);
        keepAddress(*difference.getLHS(), left);
        body_.file.edits.wrap(difference.getRHS()->getSourceRange(),
                              "({ __auto_type jackdaw_end = (",
                              "); jackdaw_subtract(" + left + ", jackdaw_end); jackdaw_end; })");
    }

    void noteAddress(std::uint32_t address) {
        if (std::vector<std::uint32_t>& known = body_.program.fixedAddresses;
            !llvm::is_contained(known, address)) {
            known.push_back(address);
        }
    }

    /// The constant that is cast to a pointer, or the base in `BASE + offset`. False without one.
    bool noteAddresses(const Expr& number) {
        const auto* sum = dyn_cast<BinaryOperator>(number.IgnoreParenCasts());
        const auto value = integerValue(number, context_);
        const auto address = static_cast<std::uint32_t>(value.value_or(0));
        if (address >= lowestRegister && address < highestRegister) {
            noteAddress(address);
            return true;
        }
        if (value || sum == nullptr || (sum->getOpcode() != BO_Add && sum->getOpcode() != BO_Or)) {
            return false;
        }
        const bool isOnTheLeft = noteAddresses(*sum->getLHS());
        return noteAddresses(*sum->getRHS()) || isOnTheLeft;
    }

    /// By the macro that is just this cast: `#define GPIOA ((GPIO_TypeDef *)GPIOA_BASE)`.
    void namePeripheral(const CastExpr& cast) {
        Preprocessor& preprocessor = body_.file.preprocessor;
        const auto address = integerValue(*cast.getSubExpr(), context_);
        const SourceLocation start = cast.getBeginLoc();
        if (!address || *address < lowestRegister || *address >= highestRegister ||
            !cast.getType()->getPointeeType()->isRecordType() || !start.isMacroID()) {
            return;
        }
        const SourceManager& sources = context_.getSourceManager();
        SourceLocation inBody = start;
        while (sources.isMacroArgExpansion(inBody)) {
            inBody = sources.getImmediateSpellingLoc(inBody);
        }
        const StringRef name = inBody.isMacroID() ? preprocessor.getImmediateMacroName(inBody) : "";
        const MacroInfo* macro = preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(name));
        std::vector<Register>& known = body_.program.registers;
        if (macro != nullptr && macro->isObjectLike() && macro->getNumTokens() > 2 &&
            macro->tokens()[0].is(tok::l_paren) &&
            macro->tokens()[1].getLocation() == sources.getSpellingLoc(start) &&
            llvm::none_of(known, [&](const Register& any) { return any.name == name; })) {
            known.push_back({static_cast<std::uint32_t>(*address),
                             body_.symbols.types().idOf(cast.getType()), name.str()});
        }
    }

    [[nodiscard]] bool needsProbe(const MemoryAccess& access) const {
        if (access.isArrow || isa<ArraySubscriptExpr>(access.root)) {
            return !isa<ArraySubscriptExpr>(access.root) ||
                   cast<ArraySubscriptExpr>(access.root)->getBase()->getType()->isPointerType();
        }
        if (const auto* unary = dyn_cast<UnaryOperator>(access.root)) {
            return unary->getOpcode() == UO_Deref;
        }
        const VarDecl* variable = variableBehind(*access.root);
        return variable != nullptr &&
               (variable->hasGlobalStorage() ? !variable->getType().isConstant(context_)
                                             : addressed_.contains(variable));
    }

    void probe(const MemoryAccess& access) {
        TypeTable& types = body_.symbols.types();
        const QualType rootType = access.root->getType();
        const QualType accessed = access.lvalue->getType();
        const std::string site =
            body_.siteAt(access.lvalue->getExprLoc(),
                         types.idOf(access.isArrow ? rootType->getPointeeType() : rootType),
                         access.isBitField ? voidType : types.idOf(accessed));
        const unsigned mode = (access.reads ? 1U : 0U) | (access.writes ? 2U : 0U);
        const std::string pointer = fmt::format("jackdaw_p{}", temporaries_++);
        const auto address = fixedAddressOf(*access.lvalue, context_);
        const VarDecl* variable = variableBehind(*access.lvalue);
        std::string check;
        if (address || (accessed.isVolatileQualified() &&
                        (variable == nullptr || variable->hasGlobalStorage()))) {
            check = fmt::format("{0} = jackdaw_device({0}, {1}, {2}, {3}, {4})", pointer,
                                access.offset, access.size, mode, site);
            nameRegister(access, address);
            if (const std::uint32_t at = address.value_or(0);
                at >= highestRegister + registerReach) {
                body_.program.functions[body_.function].skipped = fmt::format(
                    "it uses the register at 0x{:08X}, and a test cannot map one above 0x{:08X}",
                    at, highestRegister);
            }
        } else if (access.size <= 8 && llvm::isPowerOf2_64(access.size)) {
            check = fmt::format("jackdaw_access{}({}, {}, {}, {})", access.size, pointer,
                                access.offset, mode, site);
        } else {
            check = fmt::format("jackdaw_accessed({}, {}, {}, {}, {})", pointer, access.offset,
                                access.size, mode, site);
        }
        const Expr* origin = indexedPointerOf(access);
        const std::string from = fmt::format("jackdaw_p{}", temporaries_++);
        check +=
            origin != nullptr ? fmt::format("; jackdaw_leap({}, {}, {})", from, pointer, site) : "";
        const std::string after = fmt::format("); {}; {}; }}))", check, pointer);
        TokenEdits& edits = body_.file.edits;
        if (access.isArrow) {
            edits.wrap(access.root->getSourceRange(), "(({ __auto_type " + pointer + " = (", after);
        } else {
            edits.wrapLvalue(access.root->getSourceRange(), "(*({ __auto_type " + pointer + " = &(",
                             after);
        }
        if (origin != nullptr) {
            keepAddress(*origin, from);
        }
    }

    /// The `p` of `p[i]`, unless it is an array or a register, or `i` is a constant.
    [[nodiscard]] const Expr* indexedPointerOf(const MemoryAccess& access) const {
        const auto* subscript =
            access.isArrow ? nullptr : dyn_cast<ArraySubscriptExpr>(access.root);
        return subscript != nullptr && !access.lvalue->getType().isVolatileQualified() &&
                       subscript->getBase()->IgnoreParenImpCasts()->getType()->isPointerType() &&
                       !isConstant(*subscript->getBase(), context_) &&
                       !isConstant(*subscript->getIdx(), context_)
                   ? subscript->getBase()
                   : nullptr;
    }

    void keepAddress(const Expr& pointer, const std::string& name) {
        body_.prologue += "jackdaw_address " + name + " = 0; ";
        body_.file.edits.wrap(pointer.getSourceRange(), "({ __auto_type jackdaw_end = (",
                              "); " + name + " = jackdaw_end; jackdaw_end; })");
    }

    /// Names the register only by text that means the same outside any function or macro.
    void nameRegister(const MemoryAccess& access, std::optional<std::uint32_t> address) {
        std::vector<Register>& registers = body_.program.registers;
        if (!address || access.isBitField || !access.lvalue->getType()->isIntegerType()) {
            return;
        }
        const TypeId type = body_.symbols.types().idOf(access.lvalue->getType());
        const auto [name, macro] = sourceTextOf(body_.file, access.lvalue->getSourceRange());
        const MacroInfo* definition = macro.empty()
                                          ? nullptr
                                          : body_.file.preprocessor.getMacroInfo(
                                                body_.file.preprocessor.getIdentifierInfo(macro));
        bool isPortable =
            definition == nullptr || llvm::none_of(definition->params(), [&](auto* parameter) {
                return llvm::is_contained(identifiersIn(name), parameter->getName());
            });
        forEachNode(access.lvalue, [&](const Stmt& node) {
            const auto* reference = dyn_cast<DeclRefExpr>(&node);
            isPortable &=
                reference == nullptr || reference->getDecl()->isDefinedOutsideFunctionOrMethod();
        });
        if (isPortable && llvm::none_of(registers, [&](const Register& known) {
                return known.address == *address &&
                       body_.program.types[known.type].kind != TypeKind::Pointer &&
                       body_.program.types[known.type].size == access.size;
            })) {
            registers.push_back({*address, type, name});
        }
    }

    static llvm::SmallVector<StringRef> identifiersIn(StringRef text) {
        llvm::SmallVector<StringRef> words;
        llvm::SplitString(text, words, " ()[]*&.->+,");
        return words;
    }

    /// An index past a declared length is undefined, even where memory follows.
    void checkIndexes(const Expr& lvalue) {
        const Expr* part = lvalue.IgnoreParens();
        if (const auto* member = dyn_cast<MemberExpr>(part); member && !member->isArrow()) {
            checkIndexes(*member->getBase());
        }
        const auto* subscript = dyn_cast<ArraySubscriptExpr>(part);
        const std::uint64_t length =
            subscript != nullptr ? declaredLength(*subscript->getBase(), context_) : 0;
        if (length == 0) {
            return;
        }
        if (const auto index = integerValue(*subscript->getIdx(), context_);
            !index || *index >= length) {
            body_.file.edits.wrap(
                subscript->getIdx()->getSourceRange(), "jackdaw_index((",
                fmt::format("), {}, {})", length, body_.siteAt(subscript->getExprLoc())));
        }
        checkIndexes(*subscript->getBase()->IgnoreParenImpCasts());
    }

    Body& body_;
    const ASTContext& context_;
    llvm::DenseSet<const VarDecl*> addressed_;
    llvm::DenseSet<const CastExpr*> refused_;
    unsigned temporaries_ = 0;
};

} // namespace

void addMemoryProbes(Body& body) {
    MemoryPass(body).run();
}

} // namespace jackdaw::frontend
