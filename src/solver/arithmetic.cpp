#include "solver/arithmetic.hpp"

#include <algorithm>

#include <llvm/IR/Instructions.h>

namespace jackdaw::solver {
namespace {

using llvm::CmpInst;
using llvm::Instruction;

z3::sort floatSort(z3::context& context, unsigned width) {
    return width == 32 ? context.fpa_sort(8, 24) : context.fpa_sort(11, 53);
}

Term asFloat(const Term& bits) {
    return bits.mk_from_ieee_bv(floatSort(bits.ctx(), bits.width()));
}

/// Calls a function of Z3's C interface.
template <class Maker, class... Rest>
Term made(Maker maker, const Term& first, const Rest&... rest) {
    return z3::to_expr(first.ctx(), maker(first.ctx(), first, rest...));
}

/// Roughly the thousands of gates in a multiplier of this width.
unsigned weightOfProduct(unsigned width) {
    return 1 + width * width / 256;
}

Term compareFloats(CmpInst::Predicate predicate, const Term& left, const Term& right) {
    Term holds = left.ctx().bool_val(false);
    const auto allow = [&](CmpInst::Predicate part, const Term& formula) {
        holds = (predicate & part) != 0 ? either(holds, formula) : holds;
    };
    allow(CmpInst::FCMP_OEQ, made(Z3_mk_fpa_eq, left, right));
    allow(CmpInst::FCMP_OGT, made(Z3_mk_fpa_gt, left, right));
    allow(CmpInst::FCMP_OLT, made(Z3_mk_fpa_lt, left, right));
    allow(CmpInst::FCMP_UNO, left.mk_is_nan() || right.mk_is_nan());
    return holds;
}

Computed divide(Terms& terms, unsigned opcode, const Term& left, const Term& right) {
    const unsigned width = left.width();
    const Term exact = folded(opcode == Instruction::UDiv   ? z3::udiv(left, right)
                              : opcode == Instruction::URem ? z3::urem(left, right)
                              : opcode == Instruction::SRem ? z3::srem(left, right)
                                                            : left / right);
    Term isDefined = isSet(right);
    if (opcode == Instruction::SDiv || opcode == Instruction::SRem) {
        const Term least = folded(z3::shl(terms.number(1, width), terms.number(width - 1, width)));
        isDefined = both(isDefined, either(folded(left != least), isSet(folded(~right))));
    }
    const Term value =
        exact.is_numeral() ? exact : terms.deferred(exact, 2 * weightOfProduct(width));
    return {choose(isDefined, value, terms.unknown(width)), isDefined};
}

Computed shift(Terms& terms, unsigned opcode, const Term& left, const Term& right) {
    const Term isDefined = folded(z3::ult(right, terms.number(left.width(), right.width())));
    const Term value = folded(opcode == Instruction::Shl    ? z3::shl(left, right)
                              : opcode == Instruction::LShr ? z3::lshr(left, right)
                                                            : z3::ashr(left, right));
    return {choose(isDefined, value, terms.unknown(left.width())), isDefined};
}

Computed addOrMultiply(Terms& terms, const llvm::Operator& operation, const Term& left,
                       const Term& right) {
    const unsigned opcode = operation.getOpcode();
    const auto apply = [&](const Term& a, const Term& b) {
        return folded(opcode == Instruction::Add   ? a + b
                      : opcode == Instruction::Sub ? a - b
                                                   : a * b);
    };
    const unsigned width = left.width();
    const bool isCostly = opcode == Instruction::Mul && !left.is_numeral() && !right.is_numeral();
    const Term exact = apply(left, right);
    Computed result{isCostly ? terms.deferred(exact, weightOfProduct(width)) : exact};
    if (llvm::cast<llvm::OverflowingBinaryOperator>(operation).hasNoSignedWrap()) {
        const unsigned wide = opcode == Instruction::Mul ? 2 * width : width + 1;
        const Term whole = apply(resized(left, wide, true), resized(right, wide, true));
        result.isDefined =
            folded(resized(result.value, wide, true) ==
                   (isCostly ? terms.deferred(whole, weightOfProduct(wide)) : whole));
    }
    return result;
}

/// On the bits, because Z3 leaves its own conversion unspecified in part.
Computed truncateFloat(Terms& terms, const Term& bits, unsigned width, bool isSigned) {
    const z3::sort sort = floatSort(terms.context, bits.width());
    const unsigned fraction = sort.fpa_sbits() - 1;
    const unsigned wide = width + fraction + 1;
    const Term exponent = resized(slice(bits, fraction, sort.fpa_ebits()), wide) -
                          terms.number((1U << (sort.fpa_ebits() - 1)) - 1, wide);
    const Term significand =
        resized(z3::concat(terms.number(1, 1), slice(bits, 0, fraction)), wide);
    const Term magnitude = slice(z3::shl(significand, exponent), fraction, width);
    const Term isNegative = isSet(slice(bits, bits.width() - 1, 1));
    const Term isFraction = exponent < 0;
    const Term isFinite = isSet(~slice(bits, fraction, sort.fpa_ebits()));
    const Term fits = isSigned ? exponent < static_cast<int>(width - 1)
                               : exponent < static_cast<int>(width) && !isNegative;
    const Term isDefined = isFraction || (isFinite && fits);
    const Term value =
        choose(isFraction, terms.number(0, width), choose(isNegative, -magnitude, magnitude));
    return {choose(isDefined, value, terms.unknown(width)), isDefined};
}

std::optional<Computed> computeFloat(Terms& terms, unsigned opcode, std::span<const Term> in,
                                     unsigned width) {
    const Term nearest = z3::to_expr(terms.context, Z3_mk_fpa_rne(terms.context));
    const auto binary = [&](auto maker, unsigned weight) {
        return Computed{
            terms.deferred(made(maker, nearest, asFloat(in[0]), asFloat(in[1])), weight)};
    };
    const auto convert = [&](auto maker, const Term& from) {
        return Computed{
            terms.deferred(made(maker, nearest, from, floatSort(terms.context, width)), 3)};
    };
    switch (opcode) {
    case Instruction::FAdd:
        return binary(Z3_mk_fpa_add, width / 4);
    case Instruction::FSub:
        return binary(Z3_mk_fpa_sub, width / 4);
    case Instruction::FMul:
        return binary(Z3_mk_fpa_mul, 3 * weightOfProduct(width));
    case Instruction::FDiv:
        return binary(Z3_mk_fpa_div, 8 * weightOfProduct(width));
    case Instruction::FNeg:
        return Computed{folded(in[0] ^ terms.number(std::uint64_t{1} << (width - 1), width))};
    case Instruction::FPExt:
    case Instruction::FPTrunc:
        return convert(Z3_mk_fpa_to_fp_float, asFloat(in[0]));
    case Instruction::SIToFP:
    case Instruction::UIToFP:
        return convert(Z3_mk_fpa_to_fp_signed, resized(in[0], std::max(in[0].width() + 1, 64U),
                                                       opcode == Instruction::SIToFP));
    case Instruction::FPToSI:
    case Instruction::FPToUI:
        return truncateFloat(terms, in[0], width, opcode == Instruction::FPToSI);
    default:
        return std::nullopt;
    }
}

bool isModelled(const llvm::Value* value) {
    const llvm::Type* type = value->getType();
    return type->isIntOrPtrTy() || type->isFloatTy() || type->isDoubleTy();
}

} // namespace

Term compare(CmpInst::Predicate predicate, const Term& left, const Term& right) {
    if (CmpInst::isFPPredicate(predicate)) {
        return compareFloats(predicate, asFloat(left), asFloat(right));
    }
    switch (predicate) {
    case CmpInst::ICMP_EQ:
        return folded(left == right);
    case CmpInst::ICMP_ULT:
        return folded(z3::ult(left, right));
    case CmpInst::ICMP_SLT:
        return folded(left < right);
    case CmpInst::ICMP_UGT:
    case CmpInst::ICMP_SGT:
        return compare(CmpInst::getSwappedPredicate(predicate), right, left);
    default:
        return negation(compare(CmpInst::getInversePredicate(predicate), left, right));
    }
}

std::optional<Computed> compute(Terms& terms, const llvm::Operator& operation,
                                std::span<const Term> operands, unsigned width) {
    const unsigned opcode = operation.getOpcode();
    if (opcode == Instruction::BitCast || opcode == Instruction::Freeze) {
        return Computed{operands[0]};
    }
    if (!isModelled(&operation) || !llvm::all_of(operation.operand_values(), isModelled)) {
        return std::nullopt;
    }
    switch (opcode) {
    case Instruction::Add:
    case Instruction::Sub:
    case Instruction::Mul:
        return addOrMultiply(terms, operation, operands[0], operands[1]);
    case Instruction::UDiv:
    case Instruction::SDiv:
    case Instruction::URem:
    case Instruction::SRem:
        return divide(terms, opcode, operands[0], operands[1]);
    case Instruction::Shl:
    case Instruction::LShr:
    case Instruction::AShr:
        return shift(terms, opcode, operands[0], operands[1]);
    case Instruction::And:
        return Computed{folded(operands[0] & operands[1])};
    case Instruction::Or:
        return Computed{folded(operands[0] | operands[1])};
    case Instruction::Xor:
        return Computed{folded(operands[0] ^ operands[1])};
    case Instruction::Trunc:
    case Instruction::ZExt:
    case Instruction::SExt:
    case Instruction::PtrToInt:
    case Instruction::IntToPtr:
        return Computed{resized(operands[0], width, opcode == Instruction::SExt)};
    case Instruction::ICmp:
    case Instruction::FCmp:
        return Computed{bitOf(
            compare(llvm::cast<CmpInst>(operation).getPredicate(), operands[0], operands[1]))};
    case Instruction::Select:
        return Computed{choose(isSet(operands[0]), operands[1], operands[2])};
    default:
        return computeFloat(terms, opcode, operands, width);
    }
}

} // namespace jackdaw::solver
