//! Writes out the few kinds of node that the rewrite generates. They bring their own parentheses.

use std::fmt::Write;

use swc_common::{Span, Spanned};
use swc_ecma_ast::*;

use super::{
    layout::Layout,
    patch::{Excerpt, Line, Patch, Piece},
};
use crate::syntax::{
    comments::skip_comments,
    generated::{as_unchecked, is_generated},
    pattern::{annotated_span, annotation_of},
};

/// The user's code inside a generated node.
pub enum UserCode<'t> {
    Statements(&'t [Stmt]),
    Expr(&'t Expr),
    Pattern(&'t Pat),
    Template(&'t Tpl),
    Method(&'t MethodProp),
    Type,
}

/// Finds the patches in the user's code, in order.
pub type FindPatches = fn(&Layout, UserCode) -> Vec<Patch>;

pub struct Emitter<'a> {
    layout: &'a Layout<'a>,
    find_patches: FindPatches,
    done: Vec<Line>,
    line: Line,
}

impl<'a> Emitter<'a> {
    pub fn new(layout: &'a Layout<'a>, find_patches: FindPatches) -> Self {
        Self { layout, find_patches, done: Vec::new(), line: Line { depth: 0, pieces: Vec::new() } }
    }

    pub fn finish(mut self) -> Vec<Line> {
        self.new_line(0);
        self.done
    }

    fn new_line(&mut self, depth: usize) {
        let line = std::mem::replace(&mut self.line, Line { depth, pieces: Vec::new() });
        self.done.extend((!line.pieces.is_empty()).then_some(line));
    }

    pub fn piece(&mut self, piece: Piece) {
        self.line.pieces.push(piece);
    }

    pub fn text(&mut self, text: &str) {
        match self.line.pieces.last_mut() {
            _ if text.is_empty() => {}
            Some(Piece::Text(last)) => last.push_str(text),
            _ => {
                // Most runs of generated text fit, and then need not grow.
                let mut run = String::with_capacity(text.len().max(48));
                run.push_str(text);
                self.piece(Piece::Text(run));
            }
        }
    }

    fn copy(&mut self, span: Span, code: UserCode) {
        let patches = (self.find_patches)(self.layout, code);
        self.piece(Piece::Copied(Excerpt { range: self.layout.with_annotation(span), patches }));
    }

    /// `open`, the items with commas between them, and `close`.
    fn listed<T>(
        &mut self,
        [open, close]: [&str; 2],
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) {
        self.text(open);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            write(self, item);
        }
        self.text(close);
    }

    pub fn block(&mut self, stmts: &[Stmt]) {
        let depth = self.line.depth;
        self.text("{");
        self.new_line(depth + 1);
        self.stmts(stmts);
        self.new_line(depth);
        self.text("}");
    }

    /// The user's statements among these, and all between them, are copied in one piece.
    pub fn stmts(&mut self, stmts: &[Stmt]) {
        let first = stmts.iter().position(|stmt| !is_generated(stmt)).unwrap_or(stmts.len());
        let end = stmts.iter().rposition(|stmt| !is_generated(stmt)).map_or(first, |last| last + 1);
        for stmt in &stmts[..first] {
            self.new_line(self.line.depth);
            self.stmt(stmt);
        }
        if first < end {
            let patches =
                (self.find_patches)(self.layout, UserCode::Statements(&stmts[first..end]));
            let span = Span::new(stmts[first].span_lo(), stmts[end - 1].span_hi());
            self.new_line(self.line.depth);
            self.piece(Piece::Moved(Excerpt { range: self.layout.with_comments(span), patches }));
        }
        for stmt in &stmts[end..] {
            self.new_line(self.line.depth);
            self.stmt(stmt);
        }
    }

    pub fn stmt(&mut self, stmt: &Stmt) {
        match stmt {
            _ if let Some(stmt) = as_unchecked(stmt) => {
                self.text("/* @ts-ignore */");
                self.new_line(self.line.depth);
                self.piece(Piece::StartIgnoring);
                self.stmt(stmt);
                self.piece(Piece::StopIgnoring);
            }
            Stmt::Block(block) => self.block(&block.stmts),
            Stmt::Empty(_) => self.text(";"),
            Stmt::Expr(ExprStmt { expr, .. }) => self.expression_statement(expr),
            Stmt::Return(ReturnStmt { arg: None, .. }) => self.text("return;"),
            Stmt::Return(ReturnStmt { arg: Some(result), .. }) => {
                self.around("return ", result, ";")
            }
            Stmt::Break(BreakStmt { label: None, .. }) => self.text("break;"),
            Stmt::Continue(ContinueStmt { label: Some(label), .. }) => {
                self.text("continue ");
                self.text(&label.sym);
                self.text(";");
            }
            Stmt::Labeled(LabeledStmt { label, body, .. }) => {
                self.text(&label.sym);
                self.text(": ");
                self.stmt(body);
            }
            Stmt::If(IfStmt { test, cons, alt, .. }) => {
                self.around("if (", test, ") ");
                self.stmt(cons);
                if let Some(alt) = alt {
                    self.text(" else ");
                    self.stmt(alt);
                }
            }
            Stmt::While(WhileStmt { test, body, .. }) => {
                self.around("while (", test, ") ");
                self.stmt(body);
            }
            Stmt::DoWhile(DoWhileStmt { test, body, .. }) => {
                self.text("do ");
                self.stmt(body);
                self.around(" while (", test, ");");
            }
            Stmt::For(ForStmt { init, test, update, body, .. }) => {
                self.text("for (");
                if let Some(VarDeclOrExpr::VarDecl(variables)) = init {
                    self.variables(variables);
                }
                for part in [test, update] {
                    self.text(";");
                    if let Some(part) = part {
                        self.around(" ", part, "");
                    }
                }
                self.text(") ");
                self.stmt(body);
            }
            Stmt::Continue(_) => self.text("continue;"),
            Stmt::Throw(ThrowStmt { arg, .. }) => self.around("throw ", arg, ";"),
            Stmt::Try(attempt) => {
                self.text("try ");
                self.block(&attempt.block.stmts);
                if let Some(CatchClause { param, body, .. }) = &attempt.handler {
                    self.listed([" catch (", ") "], param, Self::pattern);
                    self.block(&body.stmts);
                }
                if let Some(last) = &attempt.finalizer {
                    self.text(" finally ");
                    self.block(&last.stmts);
                }
            }
            Stmt::Decl(Decl::Var(variables)) => {
                self.variables(variables);
                self.text(";");
            }
            Stmt::Decl(Decl::Fn(FnDecl { ident, function, .. })) => {
                self.text(if function.is_generator { "function* " } else { "function " });
                self.text(&ident.sym);
                self.signature_and_body(function);
            }
            _ => unreachable!("the rewrite generates no other statement"),
        }
    }

    fn variables(&mut self, variables: &VarDecl) {
        self.text(variables.kind.as_str());
        self.listed([" ", ""], &variables.decls, |out, variable| {
            out.pattern(&variable.name);
            if let Some(value) = &variable.init {
                out.around(" = ", value, "");
            }
        });
    }

    fn expression_statement(&mut self, expr: &Expr) {
        let start = self.line.pieces.len();
        self.expr(expr);
        if let Some(Piece::Copied(first)) = self.line.pieces.get(start)
            && !can_start_statement(&self.layout.text.source[first.range.clone()])
        {
            self.line.pieces.insert(start, Piece::Text("(".into()));
            self.text(")");
        }
        self.text(";");
    }

    fn around(&mut self, before: &str, expr: &Expr, after: &str) {
        self.text(before);
        self.expr(expr);
        self.text(after);
    }

    /// ` + right`
    fn operator(&mut self, operator: &str, right: &Expr) {
        self.text(" ");
        self.text(operator);
        self.around(" ", right, "");
    }

    pub fn parenthesised(&mut self, expr: &Expr) {
        self.around("(", expr, ")");
    }

    pub fn expr(&mut self, expr: &Expr) {
        match expr {
            _ if !is_generated(expr) => self.copy(expr.span(), UserCode::Expr(expr)),
            Expr::Ident(name) => self.text(&name.sym),
            Expr::This(_) => self.text("this"),
            Expr::MetaProp(_) => self.text("new.target"),
            Expr::Lit(Lit::Null(_)) => self.text("null"),
            Expr::Lit(Lit::Bool(Bool { value, .. })) => {
                self.text(if *value { "true" } else { "false" })
            }
            Expr::Lit(Lit::Num(Number { value, .. })) => self.text(&(*value as u64).to_string()),
            Expr::Lit(Lit::Str(string)) => self.string(string),
            Expr::Paren(ParenExpr { expr, .. }) => self.parenthesised(expr),
            Expr::Seq(SeqExpr { exprs, .. }) => self.listed(["", ""], exprs, |out, e| out.expr(e)),
            Expr::Unary(UnaryExpr { op, arg, .. }) => {
                self.text(op.as_str());
                self.around(if op.as_str().len() == 1 { "" } else { " " }, arg, "");
            }
            Expr::Await(AwaitExpr { arg, .. }) => self.around("await ", arg, ""),
            Expr::Update(UpdateExpr { op, arg, prefix: false, .. }) => {
                self.around("", arg, op.as_str())
            }
            Expr::Update(UpdateExpr { op, arg, .. }) => self.around(op.as_str(), arg, ""),
            Expr::Lit(Lit::Regex(Regex { exp, flags, .. })) => {
                self.text(&format!("/{exp}/{flags}"))
            }
            Expr::New(NewExpr { callee, args, .. }) => {
                self.around("new ", callee, "");
                self.listed(["(", ")"], args.iter().flatten(), Self::element);
            }
            Expr::Yield(YieldExpr { arg: Some(arg), delegate, .. }) => {
                self.around(if *delegate { "yield* " } else { "yield " }, arg, "");
            }
            Expr::Bin(BinExpr { left, op, right, .. }) => {
                self.expr(left);
                self.operator(op.as_str(), right);
            }
            Expr::Cond(CondExpr { test, cons, alt, .. }) => {
                self.expr(test);
                self.around(" ? ", cons, " : ");
                self.expr(alt);
            }
            Expr::Assign(AssignExpr { left, op, right, .. }) => {
                self.target(left);
                self.operator(op.as_str(), right);
            }
            Expr::Member(member) => self.member(member),
            Expr::Call(CallExpr { callee: Callee::Expr(callee), args, type_args, .. }) => {
                self.expr(callee);
                self.type_arguments(type_args);
                self.listed(["(", ")"], args, Self::element);
            }
            Expr::TaggedTpl(TaggedTpl { tag, tpl, type_params, .. }) => {
                self.expr(tag);
                self.type_arguments(type_params);
                self.copy(tpl.span, UserCode::Template(tpl));
            }
            Expr::Array(ArrayLit { elems, .. }) => {
                self.listed(["[", "]"], elems.iter().flatten(), Self::element);
            }
            Expr::Object(ObjectLit { props, .. }) if props.is_empty() => self.text("{}"),
            Expr::Object(ObjectLit { props, .. }) => {
                let props = props.iter().filter_map(PropOrSpread::as_prop);
                self.listed(["{ ", " }"], props, |out, property| out.property(property));
            }
            Expr::Fn(FnExpr { function, .. }) => self.function(function),
            Expr::Arrow(arrow) => self.arrow(arrow),
            Expr::TsAs(TsAsExpr { expr, type_ann, .. }) => {
                self.around("", expr, " as ");
                self.ty(type_ann);
            }
            Expr::TsNonNull(TsNonNullExpr { expr, .. }) => self.around("", expr, "!"),
            _ => unreachable!("the rewrite generates no other expression"),
        }
    }

    fn string(&mut self, string: &Str) {
        let mut quoted = String::from('"');
        for character in string.value.to_string_lossy().chars() {
            match character {
                '"' | '\\' => quoted.extend(['\\', character]),
                '\0'..' ' | '\u{2028}' | '\u{2029}' => {
                    _ = write!(quoted, "\\u{:04x}", u32::from(character));
                }
                _ => quoted.push(character),
            }
        }
        quoted.push('"');
        self.text(&quoted);
    }

    fn element(&mut self, ExprOrSpread { spread, expr }: &ExprOrSpread) {
        self.around(if spread.is_some() { "..." } else { "" }, expr, "");
    }

    fn target(&mut self, target: &AssignTarget) {
        match target {
            AssignTarget::Simple(SimpleAssignTarget::Ident(name)) => self.text(&name.sym),
            AssignTarget::Simple(SimpleAssignTarget::Member(member)) => self.member(member),
            AssignTarget::Simple(SimpleAssignTarget::Paren(cast)) => self.parenthesised(&cast.expr),
            _ => unreachable!("the rewrite assigns to nothing else"),
        }
    }

    fn member(&mut self, MemberExpr { obj, prop, .. }: &MemberExpr) {
        self.expr(obj);
        match prop {
            MemberProp::Computed(key) => self.around("[", &key.expr, "]"),
            MemberProp::Ident(name) => self.text(&format!(".{}", name.sym)),
            MemberProp::PrivateName(private) => self.text(&format!(".#{}", private.name)),
            #[cfg(swc_ast_unknown)]
            _ => unreachable!("the parser knows its own nodes"),
        }
    }

    fn property(&mut self, property: &Prop) {
        match property {
            Prop::KeyValue(KeyValueProp { key, value }) => {
                self.key(key);
                self.expr(value);
            }
            Prop::Method(MethodProp { key: PropName::Ident(name), function })
                if is_generated(function) =>
            {
                self.text(if function.is_generator { "*" } else { "" });
                self.text(&name.sym);
                self.signature_and_body(function);
            }
            Prop::Method(method) => self.copy(method.function.span, UserCode::Method(method)),
            _ => unreachable!("the rewrite generates no other property"),
        }
    }

    /// `name: `
    pub fn key(&mut self, key: &PropName) {
        match key {
            PropName::Ident(name) => self.text(&name.sym),
            PropName::Str(string) => self.string(string),
            PropName::Computed(key) => self.around("[", &key.expr, "]"),
            _ => unreachable!("the rewrite generates no other key"),
        }
        self.text(": ");
    }

    fn function(&mut self, function: &Function) {
        self.text(if function.is_async { "async function" } else { "function" });
        self.text(if function.is_generator { "*" } else { "" });
        self.text(if function.is_generator || function.type_params.is_some() { "" } else { " " });
        self.signature_and_body(function);
    }

    fn signature_and_body(&mut self, function: &Function) {
        match &function.type_params {
            Some(types) => self.listed(["<", ">("], &types.params, |out, t| out.text(&t.name.sym)),
            None => self.text("("),
        }
        if let Some(this) = &function.this_param {
            self.text("this");
            self.annotation(&this.type_ann);
            self.text(if function.params.is_empty() { "" } else { ", " });
        }
        self.listed(["", ")"], &function.params, |out, param| out.pattern(&param.pat));
        self.annotation(&function.return_type);
        self.body(function.body.as_ref().map_or(&[], |body| &body.stmts));
    }

    fn arrow(&mut self, arrow: &ArrowExpr) {
        let open = if arrow.is_async { "async (" } else { "(" };
        self.listed([open, ")"], &arrow.params, Self::pattern);
        self.annotation(&arrow.return_type);
        self.text(" =>");
        match &*arrow.body {
            ArrowFunctionBody::FunctionBody(body) => self.body(&body.stmts),
            ArrowFunctionBody::Expr(result) => self.around(" ", result, ""),
            #[cfg(swc_ast_unknown)]
            _ => unreachable!("the parser knows its own nodes"),
        }
    }

    /// A helper that only returns something stays on its line.
    fn body(&mut self, stmts: &[Stmt]) {
        match stmts {
            [] => self.text(" {}"),
            [only @ Stmt::Return(_)] if is_generated(only) => {
                self.text(" { ");
                self.stmt(only);
                self.text(" }");
            }
            _ => {
                self.text(" ");
                self.block(stmts);
            }
        }
    }

    /// A pattern that a generated declaration or function binds. The user's may have a new type.
    fn pattern(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Ident(BindingIdent { id, type_ann }) if !is_generated(id) => {
                self.piece(Piece::Name(id.sym.clone(), self.layout.text.offset(id.span.lo)));
                self.annotation(type_ann);
            }
            Pat::Array(ArrayPat { span, type_ann, .. })
            | Pat::Object(ObjectPat { span, type_ann, .. })
                if !span.is_dummy() && annotation_of(pattern).is_some_and(is_generated) =>
            {
                self.copy(*span, UserCode::Pattern(pattern));
                self.annotation(type_ann);
            }
            _ if !is_generated(pattern) => {
                self.copy(annotated_span(pattern), UserCode::Pattern(pattern))
            }
            _ => self.parameter(pattern),
        }
    }

    /// A generated pattern.
    pub fn parameter(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Ident(BindingIdent { id, type_ann }) => {
                self.text(&id.sym);
                self.text(if id.optional { "?" } else { "" });
                self.annotation(type_ann);
            }
            Pat::Assign(AssignPat { left, right, .. }) => {
                self.pattern(left);
                self.around(" = ", right, "");
            }
            Pat::Rest(RestPat { arg, .. }) => {
                self.text("...");
                self.pattern(arg);
            }
            Pat::Object(ObjectPat { props, type_ann, .. }) => {
                let pairs = props.iter().filter_map(ObjectPatProp::as_key_value);
                self.listed(["{ ", " }"], pairs, |out, pair| {
                    out.key(&pair.key);
                    out.pattern(&pair.value);
                });
                self.annotation(type_ann);
            }
            _ => unreachable!("the rewrite generates no other pattern"),
        }
    }

    fn annotation(&mut self, annotation: &Option<Box<TsTypeAnn>>) {
        if let Some(annotation) = annotation {
            self.text(": ");
            self.ty(&annotation.type_ann);
        }
    }

    fn type_arguments(&mut self, arguments: &Option<Box<TsTypeParamInstantiation>>) {
        if let Some(arguments) = arguments {
            self.listed(["<", ">"], &arguments.params, |out, ty| out.ty(ty));
        }
    }

    fn ty(&mut self, ty: &TsType) {
        match ty {
            _ if !is_generated(ty) => self.copy(ty.span(), UserCode::Type),
            TsType::TsKeywordType(keyword) => self.text(match keyword.kind {
                TsKeywordTypeKind::TsNeverKeyword => "never",
                TsKeywordTypeKind::TsUndefinedKeyword => "undefined",
                _ => "any",
            }),
            TsType::TsTypeRef(TsTypeRef { type_name: TsEntityName::Ident(name), .. }) => {
                self.text(&name.sym);
            }
            TsType::TsTypeQuery(TsTypeQuery {
                expr_name: TsTypeQueryExpr::TsEntityName(TsEntityName::Ident(name)),
                ..
            }) => self.text(&format!("typeof {}", name.sym)),
            TsType::TsUnionOrIntersectionType(TsUnionOrIntersectionType::TsUnionType(union)) => {
                for (index, member) in union.types.iter().enumerate() {
                    self.text(if index > 0 { " | " } else { "" });
                    self.ty(member);
                }
            }
            TsType::TsTypeLit(TsTypeLit { members, .. }) => {
                for member in members.iter().filter_map(TsTypeElement::as_ts_property_signature) {
                    self.around("{ ", &member.key, "");
                    self.annotation(&member.type_ann);
                    self.text("; }");
                }
            }
            _ => unreachable!("the rewrite generates no other type"),
        }
    }
}

/// At the start of a statement, `{} + 1`, `class {}`, `let[0]` or `type as T` means something else.
fn can_start_statement(code: &str) -> bool {
    let is_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
    let rest = code.trim_start_matches(is_word);
    let word = &code[..code.len() - rest.len()];
    let is_operator = matches!(word, "await" | "yield" | "new" | "void" | "typeof" | "delete");
    !code.starts_with(['{', '@'])
        && !matches!(word, "function" | "class" | "let")
        && (is_operator || !skip_comments(rest).starts_with(is_word))
}
