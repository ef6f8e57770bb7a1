//! A host that has run swc's resolver tells bindings apart by their context, so a copy of some code
//! must have contexts of its own. In text, which is not resolved, this does nothing.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_common::SyntaxContext;
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitMut, VisitMutWith, VisitWith};

use super::build::fresh_context;
use crate::syntax::pattern::bound_names;

/// Makes new bindings of all that `function` declares. `even_unresolved` is for generated code.
pub fn bind_anew(function: &mut Function, even_unresolved: bool) {
    let mut declared = Declared::default();
    function.visit_with(&mut declared);
    declared.0.retain(|(_, context)| even_unresolved || *context != SyntaxContext::empty());
    if !declared.0.is_empty() {
        function
            .visit_mut_with(&mut Rebinder { bindings: declared.0, fresh: FxHashMap::default() });
    }
}

#[derive(Default)]
struct Declared(FxHashSet<Id>);

impl Declared {
    fn pattern(&mut self, pattern: &Pat) {
        self.0.extend(bound_names(pattern).into_iter().map(Ident::to_id));
    }
}

impl Visit for Declared {
    fn visit_var_declarator(&mut self, variable: &VarDeclarator) {
        self.pattern(&variable.name);
        variable.visit_children_with(self);
    }

    fn visit_param(&mut self, param: &Param) {
        self.pattern(&param.pat);
        param.visit_children_with(self);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Fn(FnExpr { ident, .. }) | Expr::Class(ClassExpr { ident, .. }) => {
                self.0.extend(ident.as_ref().map(Ident::to_id));
            }
            Expr::Arrow(arrow) => {
                for param in &arrow.params {
                    self.pattern(param);
                }
            }
            _ => {}
        }
        expr.visit_children_with(self);
    }

    fn visit_decl(&mut self, declaration: &Decl) {
        if let Decl::Fn(FnDecl { ident, .. }) | Decl::Class(ClassDecl { ident, .. }) = declaration {
            self.0.insert(ident.to_id());
        }
        declaration.visit_children_with(self);
    }

    fn visit_catch_clause(&mut self, clause: &CatchClause) {
        if let Some(pattern) = &clause.param {
            self.pattern(pattern);
        }
        clause.visit_children_with(self);
    }
}

struct Rebinder {
    bindings: FxHashSet<Id>,
    fresh: FxHashMap<SyntaxContext, SyntaxContext>,
}

impl Rebinder {
    fn renew(&mut self, context: &mut SyntaxContext) {
        *context = *self.fresh.entry(*context).or_insert_with(fresh_context);
    }
}

impl VisitMut for Rebinder {
    fn visit_mut_ident(&mut self, name: &mut Ident) {
        if self.bindings.contains(&name.to_id()) {
            self.renew(&mut name.ctxt);
        }
    }

    /// The scope of a block or a function. A call's context only says that it is pure.
    fn visit_mut_syntax_context(&mut self, context: &mut SyntaxContext) {
        if *context != SyntaxContext::empty() {
            self.renew(context);
        }
    }

    fn visit_mut_call_expr(&mut self, call: &mut CallExpr) {
        call.callee.visit_mut_with(self);
        call.args.visit_mut_with(self);
    }
}
