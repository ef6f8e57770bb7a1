//! Prepares loop bodies for swc's block scoping, which moves a body with closures into a function.
//!
//! Looping puts whole function bodies into loops, so code that was safe meets that pass's blind spots.

use rustc_hash::FxHashSet;
use swc_atoms::Atom;
use swc_common::{DUMMY_SP, util::take::Take};
use swc_ecma_ast::{
    BlockStmt, BreakStmt, Decl, Expr, Id, Ident, LabeledStmt, Stmt, SwitchCase, SwitchStmt,
    VarDecl, VarDeclKind, VarDeclarator,
};
use swc_ecma_utils::{ExprFactory, find_pat_ids};
use swc_ecma_visit::{VisitMut, VisitMutWith};

#[derive(Default)]
pub struct PrepareLoops {
    seen: FxHashSet<Id>,
    loop_depth: usize,
    /// The labels around this point that are inside a loop, and are on no loop.
    block_labels: Vec<Atom>,
}

impl VisitMut for PrepareLoops {
    fn visit_mut_ident(&mut self, name: &mut Ident) {
        self.seen.insert(name.to_id());
    }

    /// The pass misses a closure that comes before its variable, as in
    /// `let show = function () { return n; }; let n = _x;`. So `let n;` goes on top as well.
    fn visit_mut_block_stmt(&mut self, block: &mut BlockStmt) {
        let mut early = Vec::new();
        for stmt in &mut block.stmts {
            let declaration = stmt.as_decl().and_then(Decl::as_var);
            if let Some(lexical) = declaration.filter(|var| var.kind != VarDeclKind::Var) {
                let names: Vec<Id> = find_pat_ids(&lexical.decls);
                early.extend(names.into_iter().filter(|name| self.seen.contains(name)));
            }
            stmt.visit_mut_with(self);
        }
        if self.loop_depth > 0 && !early.is_empty() {
            let declare = |name| VarDeclarator { name: Ident::from(name).into(), ..Take::dummy() };
            let decls = early.into_iter().map(declare).collect();
            block
                .stmts
                .insert(0, VarDecl { kind: VarDeclKind::Let, decls, ..Take::dummy() }.into());
        }
    }

    fn visit_mut_labeled_stmt(&mut self, labelled: &mut LabeledStmt) {
        if let Stmt::While(looped) = &mut *labelled.body
            && let Stmt::Block(body) = &mut *looped.body
        {
            functions_to_lets(&mut body.stmts);
        }
        let outer = self.block_labels.len();
        if self.loop_depth > 0 && !is_loop(&labelled.body) {
            self.block_labels.push(labelled.label.sym.clone());
        }
        labelled.body.visit_mut_with(self);
        self.block_labels.truncate(outer);
    }

    fn visit_mut_stmt(&mut self, stmt: &mut Stmt) {
        let depth = self.loop_depth;
        self.loop_depth += usize::from(is_loop(stmt));
        stmt.visit_mut_children_with(self);
        self.loop_depth = depth;

        // Outside a `switch` or an inner loop, the pass takes `break block` for a way out of the
        // body, and moves it away from its label. So: `switch (0) { default: break block; }`
        if let Stmt::Break(BreakStmt { label: Some(label), .. }) = stmt
            && self.block_labels.contains(&label.sym)
        {
            let cases = vec![SwitchCase { span: DUMMY_SP, test: None, cons: vec![stmt.take()] }];
            *stmt = SwitchStmt { discriminant: 0.into(), cases, ..Default::default() }.into();
        }
    }
}

/// swc leaves a function that mentions itself declared in the block, which ES5 does not allow.
fn functions_to_lets(stmts: &mut [Stmt]) {
    stmts.sort_by_key(|stmt| !matches!(stmt, Stmt::Decl(Decl::Fn(_))));
    for stmt in stmts {
        let Stmt::Decl(Decl::Fn(declared)) = stmt else { break };
        let (name, function) = (declared.ident.take(), Expr::from(*declared.function.take()));
        *stmt = function.into_var_decl(VarDeclKind::Let, name.into()).into();
    }
}

fn is_loop(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::While(_) | Stmt::DoWhile(_) | Stmt::For(_) | Stmt::ForIn(_))
}
