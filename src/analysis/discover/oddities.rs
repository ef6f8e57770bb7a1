//! What a host's tree can have, and one that is fresh from our parser cannot.

use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

#[derive(Clone, Copy, Default)]
pub struct Oddities {
    /// A newer host has nodes that swc's visitors step over silently. One could hide a write.
    pub unknown_syntax: bool,
    /// An earlier pass has made or moved a node, so a statement's span no longer says what it holds.
    pub stray_spans: bool,
}

impl Oddities {
    pub fn of(program: &Program) -> Self {
        let mut search = Search::default();
        program.visit_with(&mut search);
        search.found
    }
}

#[derive(Default)]
struct Search {
    found: Oddities,
    /// The innermost one around the current node.
    statement: Option<Span>,
}

macro_rules! note_if_unknown {
    ($($visit:ident $node:ident)*) => {
        $(#[cfg(swc_ast_unknown)]
        fn $visit(&mut self, node: &$node) {
            self.found.unknown_syntax |= matches!(node, $node::Unknown(..));
            node.visit_children_with(self);
        })*
    };
}

impl Visit for Search {
    fn visit_span(&mut self, span: &Span) {
        let holds = |outer: Span| outer.contains(*span) && span.lo < outer.hi;
        self.found.stray_spans |= !self.statement.is_none_or(holds);
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        #[cfg(swc_ast_unknown)]
        if let Stmt::Unknown(..) = stmt {
            self.found.unknown_syntax = true;
            return;
        }
        let span = stmt.span();
        self.visit_span(&span);
        let outer = self.statement.replace(span);
        stmt.visit_children_with(self);
        self.statement = outer;
    }

    note_if_unknown! {
        visit_program Program
        visit_module_item ModuleItem
        visit_module_decl ModuleDecl
        visit_default_decl DefaultDecl
        visit_decl Decl
        visit_for_head ForHead
        visit_var_decl_or_expr VarDeclOrExpr
        visit_expr Expr
        visit_callee Callee
        visit_member_prop MemberProp
        visit_super_prop SuperProp
        visit_opt_chain_base OptChainBase
        visit_arrow_function_body ArrowFunctionBody
        visit_assign_target AssignTarget
        visit_assign_target_pat AssignTargetPat
        visit_simple_assign_target SimpleAssignTarget
        visit_prop_or_spread PropOrSpread
        visit_prop Prop
        visit_prop_name PropName
        visit_pat Pat
        visit_object_pat_prop ObjectPatProp
        visit_class_member ClassMember
        visit_key Key
        visit_param_or_ts_param_prop ParamOrTsParamProp
        visit_jsx_object JSXObject
        visit_jsx_expr JSXExpr
        visit_jsx_element_name JSXElementName
        visit_jsx_attr_or_spread JSXAttrOrSpread
        visit_jsx_attr_value JSXAttrValue
        visit_jsx_element_child JSXElementChild
    }
}
