pkg_check_modules(z3 REQUIRED IMPORTED_TARGET z3)
jackdaw_folder(solver USES model LIBRARIES clang_libraries PkgConfig::z3 PRECOMPILE
  <fmt/format.h>
  <llvm/Analysis/LoopInfo.h>
  <llvm/IR/Dominators.h>
  <llvm/IR/IntrinsicInst.h>
  <llvm/IR/Module.h>
  <z3++.h>
)
