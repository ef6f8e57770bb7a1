//! Builders for type syntax.

use swc_common::DUMMY_SP;
use swc_ecma_ast::*;

use crate::rewrite::build::*;

pub fn annotation(ty: TsType) -> Box<TsTypeAnn> {
    Box::new(TsTypeAnn { span: DUMMY_SP, type_ann: ty.into() })
}

fn keyword(kind: TsKeywordTypeKind) -> TsType {
    TsKeywordType { span: DUMMY_SP, kind }.into()
}

pub fn any() -> TsType {
    keyword(TsKeywordTypeKind::TsAnyKeyword)
}

pub fn never() -> TsType {
    keyword(TsKeywordTypeKind::TsNeverKeyword)
}

pub fn named(name: &str) -> TsType {
    TsTypeRef { span: DUMMY_SP, type_name: plain(name).into(), type_params: None }.into()
}

/// `typeof name`
pub fn type_of(name: &Ident) -> TsType {
    let expr_name = TsEntityName::from(plain(name.sym.clone())).into();
    TsTypeQuery { span: DUMMY_SP, expr_name, type_args: None }.into()
}

/// `ty | undefined`
pub fn or_undefined(ty: TsType) -> TsType {
    let types = vec![ty.into(), keyword(TsKeywordTypeKind::TsUndefinedKeyword).into()];
    TsUnionOrIntersectionType::from(TsUnionType { span: DUMMY_SP, types }).into()
}

/// `{ "name": ty; }`
pub fn record(name: &str, ty: TsType) -> TsType {
    let member = TsPropertySignature {
        span: DUMMY_SP,
        readonly: false,
        key: string(name).into(),
        computed: false,
        optional: false,
        type_ann: Some(annotation(ty)),
    };
    TsTypeLit { span: DUMMY_SP, members: vec![member.into()] }.into()
}

/// `<name>`
pub fn type_parameter(name: &str) -> Box<TsTypeParamDecl> {
    let parameter = TsTypeParam {
        span: DUMMY_SP,
        name: plain(name),
        is_in: false,
        is_out: false,
        is_const: false,
        constraint: None,
        default: None,
    };
    TsTypeParamDecl { span: DUMMY_SP, params: vec![parameter] }.into()
}

/// `this: ty`
pub fn this_parameter(ty: TsType) -> Box<TsThisParam> {
    Box::new(TsThisParam { span: DUMMY_SP, this_span: DUMMY_SP, type_ann: Some(annotation(ty)) })
}

/// `expr as ty`
pub fn cast(expr: Expr, ty: TsType) -> Expr {
    TsAsExpr { span: DUMMY_SP, expr: operand(expr).into(), type_ann: ty.into() }.into()
}

/// `expr!`
pub fn non_null(expr: Expr) -> Expr {
    TsNonNullExpr { span: DUMMY_SP, expr: expr.into() }.into()
}

/// `(variable as ty) = value`. tsc checks the value against `ty`, and does not narrow the variable by it,
/// which in a loop would make a type depend on itself.
pub fn assign_as(variable: Expr, ty: TsType, value: Expr) -> Expr {
    let target = ParenExpr { span: DUMMY_SP, expr: cast(variable, ty).into() };
    assign_to(SimpleAssignTarget::Paren(target).into(), value)
}

/// `(0 ? typed : value as never)`, which is `value` with the type of `typed`.
pub fn with_type_of(typed: Expr, value: Expr) -> Expr {
    conditional(number(0), typed, cast(value, never()))
}

/// `pattern` with the type `ty`, unless it is a destructuring pattern that has one of its own.
pub fn annotated(pattern: Pat, ty: Option<TsType>) -> Pat {
    match pattern {
        Pat::Ident(BindingIdent { id, .. }) => {
            BindingIdent { id: Ident { optional: false, ..id }, type_ann: ty.map(annotation) }
                .into()
        }
        Pat::Array(array) => {
            ArrayPat { type_ann: array.type_ann.or(ty.map(annotation)), ..array }.into()
        }
        Pat::Object(object) => {
            ObjectPat { type_ann: object.type_ann.or(ty.map(annotation)), ..object }.into()
        }
        Pat::Assign(AssignPat { left, right, .. }) => with_default(annotated(*left, ty), *right),
        Pat::Rest(RestPat { arg, .. }) => rest(annotated(*arg, ty)),
        other => other,
    }
}
