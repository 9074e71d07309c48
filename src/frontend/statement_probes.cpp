#include <set>

#include "frontend/probes.hpp"
#include "frontend/walk.hpp"

namespace jackdaw::frontend {
namespace {

using namespace clang;

/// A test can end inside any call, and at any access to a register.
bool mayEndTheRun(const Stmt& statement) {
    bool mayEnd = false;
    forEachEvaluated(&statement, [&](const Stmt& node) {
        const auto* value = dyn_cast<Expr>(&node);
        mayEnd = mayEnd || isa<CallExpr, StmtExpr>(node) ||
                 (value != nullptr && value->getType().isVolatileQualified());
    });
    return mayEnd;
}

bool doesNothing(const Stmt& statement) {
    const auto* declarations = dyn_cast<DeclStmt>(&statement);
    return isa<NullStmt>(statement) ||
           (declarations != nullptr &&
            llvm::none_of(declarations->decls(), [](const Decl* declaration) {
                const auto* variable = dyn_cast<VarDecl>(declaration);
                return variable != nullptr && variable->hasLocalStorage() && variable->hasInit();
            }));
}

class StatementPass {
public:
    explicit StatementPass(Body& body) : body_(body), context_(body.file.context) {}

    void run() {
        std::vector<const Stmt*> pending = {body_.declaration.getBody()};
        while (!pending.empty()) {
            const Stmt* node = pending.back();
            pending.pop_back();
            if (node == fork) {
                needsMark_ = true;
                continue;
            }
            const std::vector<const Stmt*> parts = visit(*node);
            pending.insert(pending.end(), parts.rbegin(), parts.rend());
        }
    }

private:
    /// Stands between two statements where control may come in or leave.
    static constexpr const Stmt* fork = nullptr;

    /// Returns the statements inside `node`, in order.
    std::vector<const Stmt*> visit(const Stmt& node) {
        if (const auto* block = dyn_cast<CompoundStmt>(&node)) {
            return {block->body_begin(), block->body_end()};
        }
        if (const auto* label = dyn_cast<clang::SwitchCase>(&node)) {
            return {fork, label->getSubStmt()};
        }
        if (const auto* label = dyn_cast<LabelStmt>(&node)) {
            return {fork, label->getSubStmt()};
        }
        const auto* attributed = dyn_cast<AttributedStmt>(&node);
        const Stmt& statement = attributed != nullptr ? *attributed->getSubStmt() : node;
        if (doesNothing(statement)) {
            return {};
        }
        count(statement);
        if (const auto* choice = dyn_cast<IfStmt>(&statement)) {
            // What a constant switches off is no more part of the program than what #if does.
            bool holds = false;
            const bool isFixed = choice->getCond()->EvaluateAsBooleanCondition(holds, context_) &&
                                 isConstant(*choice->getCond(), context_);
            return {fork, isFixed && !holds ? fork : choice->getThen(), fork,
                    isFixed && holds ? fork : choice->getElse(), fork};
        }
        if (isa<Expr, DeclStmt>(statement) && !mayEndTheRun(statement)) {
            return {};
        }
        return {fork, bodyOf(statement), fork};
    }

    static const Stmt* bodyOf(const Stmt& statement) {
        if (const auto* loop = dyn_cast<DoStmt>(&statement)) {
            return loop->getBody();
        }
        if (const auto* loop = dyn_cast<WhileStmt>(&statement)) {
            return loop->getBody();
        }
        if (const auto* loop = dyn_cast<ForStmt>(&statement)) {
            return loop->getBody();
        }
        const auto* choice = dyn_cast<SwitchStmt>(&statement);
        return choice != nullptr ? choice->getBody() : fork;
    }

    /// The use of a macro is one statement, however many its body holds.
    void count(const Stmt& statement) {
        const SourceLocation start = statement.getBeginLoc();
        const SourceLocation written = context_.getSourceManager().getFileLoc(start);
        if (!counted_.insert(written).second) {
            return;
        }
        Program& program = body_.program;
        const std::uint32_t mark = program.markCount() - (needsMark_ ? 0 : 1);
        program.statements.push_back({body_.function, body_.file.placeOf(written).line, mark});
        if (std::exchange(needsMark_, false)) {
            const std::string probe = fmt::format("jackdaw_reached({})", mark);
            body_.file.edits.wrap(
                statement.getSourceRange(),
                isa<DeclStmt>(statement) ? probe + ";" : "if (" + probe + "); else", "");
        }
    }

    Body& body_;
    const ASTContext& context_;
    std::set<SourceLocation> counted_;
    bool needsMark_ = true;
};

} // namespace

void addStatementProbes(Body& body) {
    if (body.program.functions[body.function].origin == Origin::Unit) {
        StatementPass(body).run();
    }
}

} // namespace jackdaw::frontend
