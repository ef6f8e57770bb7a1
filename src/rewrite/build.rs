//! Small builders for generated nodes. None of them has a span: that is how the text printer
//! tells them from the user's code.

use swc_atoms::Atom;
use swc_common::{DUMMY_SP, Span};
use swc_ecma_ast::*;

use crate::syntax::is_anonymous_definition;

fn generated(name: &Ident) -> Ident {
    Ident::new(name.sym.clone(), DUMMY_SP, name.ctxt)
}

pub fn read(name: &Ident) -> Expr {
    generated(name).into()
}

pub fn binding(name: &Ident, ty: Option<TsType>) -> Pat {
    let id = generated(name);
    BindingIdent { id, type_ann: ty.map(annotation) }.into()
}

pub fn this() -> Expr {
    ThisExpr { span: DUMMY_SP }.into()
}

pub fn boolean(value: bool) -> Expr {
    Lit::from(value).into()
}

pub fn number(value: usize) -> Expr {
    Lit::from(value).into()
}

/// `void 0`, since the name `undefined` can be shadowed.
pub fn undefined() -> Expr {
    UnaryExpr { span: DUMMY_SP, op: op!("void"), arg: number(0).into() }.into()
}

pub fn paren(expr: Expr) -> Expr {
    ParenExpr { span: DUMMY_SP, expr: expr.into() }.into()
}

/// `expr`, in parentheses unless it can stand beside any operator.
pub fn operand(expr: Expr) -> Expr {
    match expr {
        Expr::Bin(_) | Expr::Cond(_) | Expr::Assign(_) | Expr::Seq(_) => paren(expr),
        Expr::Arrow(_) | Expr::Yield(_) | Expr::TsAs(_) | Expr::TsSatisfies(_) => paren(expr),
        // tsc reads `await as T` as an `await`.
        Expr::Unary(UnaryExpr { ref arg, .. }) if !arg.is_lit() => paren(expr),
        Expr::Await(_) | Expr::Update(_) => paren(expr),
        Expr::Ident(ref name) if name.sym == "await" || name.sym == "yield" => paren(expr),
        _ => expr,
    }
}

pub fn not(expr: Expr) -> Expr {
    UnaryExpr { span: DUMMY_SP, op: op!("!"), arg: operand(expr).into() }.into()
}

pub fn binary(left: Expr, op: BinaryOp, right: Expr) -> Expr {
    BinExpr { span: DUMMY_SP, op, left: left.into(), right: right.into() }.into()
}

pub fn conditional(test: Expr, cons: Expr, alt: Expr) -> Expr {
    CondExpr { span: DUMMY_SP, test: test.into(), cons: cons.into(), alt: alt.into() }.into()
}

/// `(first, last)`
pub fn sequence(first: Expr, last: Expr) -> Expr {
    paren(SeqExpr { span: DUMMY_SP, exprs: vec![first.into(), last.into()] }.into())
}

/// `first === null || name === void 0`, where `first` is `name` or assigns it.
pub fn is_nullish(first: Expr, name: &Ident) -> Expr {
    let is_null = binary(operand(first), op!("==="), Lit::Null(Null { span: DUMMY_SP }).into());
    binary(is_null, op!("||"), binary(read(name), op!("==="), undefined()))
}

/// `(0, value)` if assigning `value` would give it a name. tsc accepts only `void 0` there.
pub fn nameless(value: Expr, typed: bool) -> Expr {
    match is_anonymous_definition(&value) {
        true => sequence(if typed { undefined() } else { number(0) }, value),
        false => value,
    }
}

pub fn assign(name: &Ident, value: Expr) -> Expr {
    let left = generated(name).into();
    AssignExpr { span: DUMMY_SP, op: op!("="), left, right: value.into() }.into()
}

pub fn member(object: Expr, prop: MemberProp) -> Expr {
    MemberExpr { span: DUMMY_SP, obj: object.into(), prop }.into()
}

pub fn index(object: Expr, key: Expr) -> Expr {
    member(object, ComputedPropName { span: DUMMY_SP, expr: key.into() }.into())
}

fn is_word(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '$'))
}

/// `object.name` or `object["name"]`
pub fn property(object: Expr, name: &str) -> Expr {
    match is_word(name) {
        true => member(object, IdentName::from(name).into()),
        false => index(object, Lit::from(name).into()),
    }
}

/// `name: value`
pub fn pair(name: &str, value: Expr) -> Prop {
    let key = match name {
        "__proto__" => ComputedPropName { span: DUMMY_SP, expr: Lit::from(name).into() }.into(),
        _ if is_word(name) => IdentName::from(name).into(),
        _ => PropName::Str(name.into()),
    };
    Prop::KeyValue(KeyValueProp { key, value: value.into() })
}

/// `{ name: value }`
pub fn object(name: &str, value: Expr) -> Expr {
    ObjectLit { span: DUMMY_SP, props: vec![pair(name, value).into()] }.into()
}

pub fn array(elements: impl IntoIterator<Item = ExprOrSpread>) -> Expr {
    ArrayLit { span: DUMMY_SP, elems: elements.into_iter().map(Some).collect() }.into()
}

pub fn call(callee: Expr, args: impl IntoIterator<Item = ExprOrSpread>) -> Expr {
    let (callee, args) = (Callee::Expr(callee.into()), args.into_iter().collect());
    CallExpr { callee, args, ..Default::default() }.into()
}

/// `object.method(first, ...args)`
pub fn call_method(
    object: Expr,
    method: &str,
    first: Expr,
    args: impl IntoIterator<Item = ExprOrSpread>,
) -> Expr {
    call(property(object, method), [first.into()].into_iter().chain(args))
}

pub fn body(stmts: Vec<Stmt>) -> FunctionBody {
    FunctionBody { span: DUMMY_SP, stmts }
}

pub fn function(params: Vec<Pat>, stmts: Vec<Stmt>) -> Function {
    let params = params.into_iter().map(Param::from).collect();
    Function { params, body: Some(body(stmts)), ..Default::default() }
}

/// `(params) => result`
pub fn arrow(params: Vec<Pat>, result: Expr) -> Expr {
    let body = Box::new(ArrowFunctionBody::Expr(result.into()));
    ArrowExpr { params, body, ..Default::default() }.into()
}

pub fn rest(pattern: Pat, ty: Option<TsType>) -> Pat {
    let (arg, type_ann) = (pattern.into(), ty.map(annotation));
    RestPat { span: DUMMY_SP, dot3_token: DUMMY_SP, arg, type_ann }.into()
}

pub fn with_default(pattern: Pat, default: Expr) -> Pat {
    AssignPat { span: DUMMY_SP, left: pattern.into(), right: default.into() }.into()
}

pub fn effect(expr: Expr) -> Stmt {
    ExprStmt { span: DUMMY_SP, expr: expr.into() }.into()
}

/// `name = value;`
pub fn set(name: &Ident, value: Expr) -> Stmt {
    effect(assign(name, value))
}

pub fn returns(result: impl Into<Option<Expr>>) -> Stmt {
    ReturnStmt { span: DUMMY_SP, arg: result.into().map(Box::new) }.into()
}

pub fn block(span: Span, stmts: Vec<Stmt>) -> Stmt {
    BlockStmt { span, stmts, ..Default::default() }.into()
}

pub fn when(test: Expr, then: Vec<Stmt>, otherwise: Option<Stmt>) -> Stmt {
    let alt = otherwise.map(Box::new);
    IfStmt { span: DUMMY_SP, test: test.into(), cons: block(DUMMY_SP, then).into(), alt }.into()
}

pub fn repeat(test: Expr, stmts: Vec<Stmt>) -> Stmt {
    WhileStmt { span: DUMMY_SP, test: test.into(), body: block(DUMMY_SP, stmts).into() }.into()
}

pub fn declarator(name: Pat, init: impl Into<Option<Expr>>) -> VarDeclarator {
    VarDeclarator { span: DUMMY_SP, name, init: init.into().map(Box::new), definite: false }
}

/// `var name = init`, for a list of declarators.
pub fn variable(name: &Ident, init: Expr) -> VarDeclarator {
    declarator(binding(name, None), init)
}

/// Nothing, if there is nothing to declare.
pub fn declare(kind: VarDeclKind, decls: Vec<VarDeclarator>) -> Option<Stmt> {
    (!decls.is_empty()).then(|| VarDecl { kind, decls, ..Default::default() }.into())
}

pub fn annotation(ty: TsType) -> Box<TsTypeAnn> {
    Box::new(TsTypeAnn { span: DUMMY_SP, type_ann: ty.into() })
}

pub fn keyword(kind: TsKeywordTypeKind) -> TsType {
    TsKeywordType { span: DUMMY_SP, kind }.into()
}

pub fn any() -> TsType {
    keyword(TsKeywordTypeKind::TsAnyKeyword)
}

pub fn never() -> TsType {
    keyword(TsKeywordTypeKind::TsNeverKeyword)
}

/// `typeof name`
pub fn type_of(name: &Ident) -> TsType {
    let expr_name = TsEntityName::from(generated(name)).into();
    TsTypeQuery { span: DUMMY_SP, expr_name, type_args: None }.into()
}

/// `expr as ty`
pub fn cast(expr: Expr, ty: TsType) -> Expr {
    TsAsExpr { span: DUMMY_SP, expr: operand(expr).into(), type_ann: ty.into() }.into()
}

/// `this: ty`
pub fn this_parameter(ty: TsType) -> Box<TsThisParam> {
    Box::new(TsThisParam { span: DUMMY_SP, this_span: DUMMY_SP, type_ann: Some(annotation(ty)) })
}

pub fn plain(name: impl Into<Atom>) -> Ident {
    Ident::new_no_ctxt(name.into(), DUMMY_SP)
}
