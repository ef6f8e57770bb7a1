//! Small builders for generated nodes. None of them has a span: that is how the text printer
//! tells them from the user's code.

use swc_atoms::Atom;
use swc_common::{DUMMY_SP, Mark, SyntaxContext};
use swc_ecma_ast::*;

/// Keeps names apart in a host that renames by binding.
pub fn fresh_context() -> SyntaxContext {
    SyntaxContext::empty().apply_mark(Mark::new())
}

fn generated(name: &Ident) -> Ident {
    Ident::new(name.sym.clone(), DUMMY_SP, name.ctxt)
}

pub fn read(name: &Ident) -> Expr {
    generated(name).into()
}

pub fn binding(name: &Ident) -> Pat {
    generated(name).into()
}

pub fn this() -> Expr {
    ThisExpr { span: DUMMY_SP }.into()
}

pub fn new_target() -> Expr {
    MetaPropExpr { span: DUMMY_SP, kind: MetaPropKind::NewTarget }.into()
}

pub fn string(value: &str) -> Expr {
    Lit::from(value).into()
}

pub fn boolean(value: bool) -> Expr {
    Lit::from(value).into()
}

pub fn number(value: usize) -> Expr {
    Lit::from(value).into()
}

/// `void 0`, since the name `undefined` can be shadowed.
pub fn undefined() -> Expr {
    unary(op!("void"), number(0))
}

/// `name === void 0`
pub fn is_undefined(name: &Ident) -> Expr {
    binary(read(name), op!("==="), undefined())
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

pub fn unary(op: UnaryOp, expr: Expr) -> Expr {
    UnaryExpr { span: DUMMY_SP, op, arg: operand(expr).into() }.into()
}

pub fn not(expr: Expr) -> Expr {
    unary(op!("!"), expr)
}

pub fn awaits(expr: Expr) -> Expr {
    AwaitExpr { span: DUMMY_SP, arg: expr.into() }.into()
}

/// `yield expr`
pub fn suspend(expr: Expr) -> Expr {
    YieldExpr { span: DUMMY_SP, arg: Some(expr.into()), delegate: false }.into()
}

/// `yield* expr`
pub fn delegate(expr: Expr) -> Expr {
    YieldExpr { span: DUMMY_SP, arg: Some(expr.into()), delegate: true }.into()
}

pub fn binary(left: Expr, op: BinaryOp, right: Expr) -> Expr {
    BinExpr { span: DUMMY_SP, op, left: left.into(), right: right.into() }.into()
}

pub fn conditional(test: Expr, cons: Expr, alt: Expr) -> Expr {
    CondExpr { span: DUMMY_SP, test: test.into(), cons: cons.into(), alt: alt.into() }.into()
}

/// `a, b`, or just `a`.
pub fn sequence(mut exprs: Vec<Expr>) -> Expr {
    if exprs.len() == 1 {
        return exprs.remove(0);
    }
    SeqExpr { span: DUMMY_SP, exprs: exprs.into_iter().map(Box::new).collect() }.into()
}

/// `first === null || name === void 0`, where `first` is `name` or assigns it.
pub fn is_nullish(first: Expr, name: &Ident) -> Expr {
    let is_null = binary(operand(first), op!("==="), Lit::Null(Null { span: DUMMY_SP }).into());
    binary(is_null, op!("||"), is_undefined(name))
}

pub fn assign(name: &Ident, value: Expr) -> Expr {
    assign_to(generated(name).into(), value)
}

pub fn assign_to(left: AssignTarget, value: Expr) -> Expr {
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

fn body(stmts: Vec<Stmt>) -> FunctionBody {
    FunctionBody { span: DUMMY_SP, stmts }
}

pub fn function(params: Vec<Pat>, stmts: Vec<Stmt>) -> Function {
    let params = params.into_iter().map(Param::from).collect();
    Function { params, body: Some(body(stmts)), ..Default::default() }
}

pub fn generator(params: Vec<Pat>, stmts: Vec<Stmt>) -> Function {
    Function { is_generator: true, ..function(params, stmts) }
}

/// `(params) => result`
pub fn arrow(params: Vec<Pat>, result: Expr) -> Expr {
    let body = Box::new(ArrowFunctionBody::Expr(result.into()));
    ArrowExpr { params, body, ..Default::default() }.into()
}

pub fn arrow_with_body(params: Vec<Pat>, stmts: Vec<Stmt>) -> ArrowExpr {
    let body = Box::new(ArrowFunctionBody::FunctionBody(body(stmts)));
    ArrowExpr { params, body, ..Default::default() }
}

/// `...pattern`. A type stays on the pattern, where it prints the same.
pub fn rest(pattern: Pat) -> Pat {
    RestPat { span: DUMMY_SP, dot3_token: DUMMY_SP, arg: pattern.into(), type_ann: None }.into()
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

pub fn breaks() -> Stmt {
    BreakStmt { span: DUMMY_SP, label: None }.into()
}

pub fn continues(label: Ident) -> Stmt {
    ContinueStmt { span: DUMMY_SP, label: Some(label) }.into()
}

pub fn labelled(label: Ident, stmt: Stmt) -> Stmt {
    LabeledStmt { span: DUMMY_SP, label, body: stmt.into() }.into()
}

pub fn block<B: From<BlockStmt>>(stmts: Vec<Stmt>) -> B {
    BlockStmt { stmts, ..Default::default() }.into()
}

/// `try { stmts } finally { last }`
pub fn finally(stmts: Vec<Stmt>, last: Vec<Stmt>) -> Stmt {
    TryStmt { span: DUMMY_SP, block: block(stmts), handler: None, finalizer: Some(block(last)) }
        .into()
}

pub fn do_while(stmts: Vec<Stmt>, test: Expr) -> Stmt {
    DoWhileStmt { span: DUMMY_SP, test: test.into(), body: Box::new(block(stmts)) }.into()
}

pub fn when(test: Expr, then: Vec<Stmt>, otherwise: Option<Stmt>) -> Stmt {
    let alt = otherwise.map(Box::new);
    IfStmt { span: DUMMY_SP, test: test.into(), cons: Box::new(block(then)), alt }.into()
}

pub fn repeat(test: Expr, stmts: Vec<Stmt>) -> Stmt {
    WhileStmt { span: DUMMY_SP, test: test.into(), body: Box::new(block(stmts)) }.into()
}

pub fn declarator(name: Pat, init: impl Into<Option<Expr>>) -> VarDeclarator {
    VarDeclarator { span: DUMMY_SP, name, init: init.into().map(Box::new), definite: false }
}

/// `var name = init`, for a list of declarators.
pub fn variable(name: &Ident, init: Expr) -> VarDeclarator {
    declarator(binding(name), init)
}

/// Nothing, if there is nothing to declare.
pub fn declare(kind: VarDeclKind, decls: Vec<VarDeclarator>) -> Option<Stmt> {
    (!decls.is_empty()).then(|| VarDecl { kind, decls, ..Default::default() }.into())
}

pub fn plain(name: impl Into<Atom>) -> Ident {
    Ident::new_no_ctxt(name.into(), DUMMY_SP)
}

/// `(function () { return arguments; })`
pub fn gatherer() -> Expr {
    paren(function(Vec::new(), vec![returns(Expr::from(plain("arguments")))]).into())
}

/// `(function () { return this; })`, which gives the global object or a box in sloppy code.
pub fn this_reader(this_param: Option<Box<TsThisParam>>) -> Expr {
    paren(Function { this_param, ..function(Vec::new(), vec![returns(this())]) }.into())
}

/// `arguments.callee`
fn callee() -> MemberExpr {
    MemberExpr {
        obj: plain("arguments").into(),
        prop: IdentName::from("callee").into(),
        ..Default::default()
    }
}

/// The running function, or nothing if the code is strict and may not touch `callee`.
pub fn sloppy_callee(this_param: Option<Box<TsThisParam>>) -> Expr {
    binary(call(this_reader(this_param), []), op!("&&"), callee().into())
}

/// `if (outer) { arguments.callee = outer; }`
pub fn restore_callee(outer: &Ident) -> Stmt {
    when(read(outer), vec![effect(assign_to(callee().into(), read(outer)))], None)
}
