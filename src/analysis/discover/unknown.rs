//! A newer host hands the plugin `Unknown` nodes, which swc's visitors step over silently. One could
//! hide a write or a closure.

use swc_ecma_ast::*;

#[cfg(not(swc_ast_unknown))]
pub fn is_in(_: &Program) -> bool {
    false
}

#[cfg(swc_ast_unknown)]
pub fn is_in(program: &Program) -> bool {
    use swc_ecma_visit::{Visit, VisitWith};

    struct Search(bool);
    macro_rules! look_at {
        ($($visit:ident $node:ident)*) => {
            impl Visit for Search {
                $(fn $visit(&mut self, node: &$node) {
                    self.0 |= matches!(node, $node::Unknown(..));
                    node.visit_children_with(self);
                })*
            }
        };
    }
    look_at! {
        visit_program Program
        visit_module_item ModuleItem
        visit_module_decl ModuleDecl
        visit_default_decl DefaultDecl
        visit_stmt Stmt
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
    let mut search = Search(false);
    program.visit_with(&mut search);
    search.0
}
