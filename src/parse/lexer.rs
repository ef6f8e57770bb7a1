//! swc's lexer, behind a guard against input that is too deep or too slow for the parser.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use swc_common::{BytePos, Span};
use swc_ecma_ast::EsVersion;
use swc_ecma_parser::{
    Context, Lexer, SyntaxFlags,
    error::Error,
    input::Tokens,
    unstable::{Token, TokenAndSpan, TokenFlags, TokenValue},
};

use super::limits::{Limit, MAX_ELSE_IFS, StackBudget, most_rereading};
use crate::syntax::comments::skip_comments;

/// A lexer that ends the input once the parser has used up its stack. Whatever construct does the
/// nesting, the parser asks for a token on each level.
#[derive(Clone)]
pub struct GuardedLexer<'a> {
    lexer: Lexer<'a>,
    stack: StackBudget,
    chains: ElseIfChains,
    last_token: Span,
    /// In bytes.
    rereading_left: u64,
    passed: &'a OnceCell<Limit>,
}

impl<'a> GuardedLexer<'a> {
    /// Sets `passed` if it ends the input early.
    pub fn new(lexer: Lexer<'a>, stack: StackBudget, passed: &'a OnceCell<Limit>) -> Self {
        let (start, end) = (lexer.start_pos(), lexer.end_pos());
        Self {
            lexer,
            stack,
            chains: ElseIfChains::default(),
            last_token: Span::new(start, start),
            rereading_left: most_rereading((end - start).0 as usize),
            passed,
        }
    }

    #[inline(always)]
    fn check(&mut self, token: TokenAndSpan) -> TokenAndSpan {
        self.last_token = token.span;
        if self.stack.is_spent() || !self.chains.admit(token) {
            self.stop(Limit::Depth(token.span));
            return TokenAndSpan { token: Token::Eof, ..token };
        }
        token
    }

    /// swc counts a `<!--` or `-->` comment as part of the token after it.
    #[inline]
    fn without_comment(&self, mut token: TokenAndSpan) -> TokenAndSpan {
        let text =
            if token.token == Token::Error { "" } else { self.lexer.read_string(token.span) };
        if text.starts_with("<!--") || text.starts_with("-->") {
            token.span.lo = token.span.hi - BytePos(skip_comments(text).len() as u32);
        }
        token
    }

    /// From here on every token is the end, so backtracking cannot try again.
    #[cold]
    fn stop(&mut self, limit: Limit) {
        self.stack = StackBudget::SPENT;
        self.passed.get_or_init(|| limit);
    }
}

/// swc reads `else if` in a loop, which takes no stack but quadratic time.
#[derive(Clone, Default)]
struct ElseIfChains {
    /// The length of the current chain at each depth of braces.
    lengths: FxHashMap<i32, usize>,
    braces: i32,
    follows_else: bool,
}

impl ElseIfChains {
    #[inline(always)]
    fn admit(&mut self, TokenAndSpan { token, .. }: TokenAndSpan) -> bool {
        let follows_else = std::mem::replace(&mut self.follows_else, token == Token::Else);
        self.braces += i32::from(token == Token::LBrace) - i32::from(token == Token::RBrace);
        token != Token::If || self.lengthen(follows_else) <= MAX_ELSE_IFS
    }

    #[inline(never)]
    fn lengthen(&mut self, follows_else: bool) -> usize {
        let length = self.lengths.entry(self.braces).or_default();
        *length = if follows_else { *length + 1 } else { 0 };
        *length
    }
}

macro_rules! forward {
    ($(fn $name:ident(&self $(, $arg:ident: $ty:ty)*) $(-> $result:ty)?;)*) => {
        $(#[inline(always)] fn $name(&self $(, $arg: $ty)*) $(-> $result)? { self.lexer.$name($($arg),*) })*
    };
    ($(fn $name:ident(&mut self $(, $arg:ident: $ty:ty)*) $(-> $result:ty)?;)*) => {
        $(#[inline(always)] fn $name(&mut self $(, $arg: $ty)*) $(-> $result)? { self.lexer.$name($($arg),*) })*
    };
}

impl<'a> Tokens for GuardedLexer<'a> {
    type Checkpoint = (<Lexer<'a> as Tokens>::Checkpoint, Span);

    #[inline(always)]
    fn checkpoint_save(&self) -> Self::Checkpoint {
        (self.lexer.checkpoint_save(), self.last_token)
    }

    /// In TypeScript, each `<` of `[a < b, a < b, …]` may start type arguments that reach to the end.
    fn checkpoint_load(&mut self, (checkpoint, token): Self::Checkpoint) {
        let distance = self.last_token.hi.0.saturating_sub(token.hi.0);
        match self.rereading_left.checked_sub(distance.into()) {
            Some(left) => self.rereading_left = left,
            None => self.stop(Limit::Rereading(token)),
        }
        self.last_token = token;
        self.lexer.checkpoint_load(checkpoint);
    }

    fn try_load_lookahead(&mut self, (checkpoint, _): Self::Checkpoint) -> bool {
        self.lexer.try_load_lookahead(checkpoint)
    }

    #[inline(always)]
    fn next_token(&mut self) -> TokenAndSpan {
        let token = self.lexer.next_token();
        let token = if token.had_line_break { self.without_comment(token) } else { token };
        self.check(token)
    }

    fn first_token(&mut self) -> TokenAndSpan {
        let token = self.lexer.first_token();
        self.without_comment(token)
    }

    fn rescan_template_token(&mut self, start: BytePos, at_back_tick: bool) -> TokenAndSpan {
        // The `}` that was just read closes a `${`, which did not count as a brace.
        self.chains.braces += i32::from(!at_back_tick);
        self.lexer.rescan_template_token(start, at_back_tick)
    }

    fn scan_jsx_token(&mut self) -> TokenAndSpan {
        let token = self.lexer.scan_jsx_token();
        self.check(token)
    }

    forward! {
        fn ctx(&self) -> Context;
        fn syntax(&self) -> SyntaxFlags;
        fn target(&self) -> EsVersion;
        fn read_string(&self, span: Span) -> &str;
        fn start_pos(&self) -> BytePos;
        fn end_pos(&self) -> BytePos;
        fn has_errors(&self) -> bool;
        fn diagnostic_checkpoint_save(&self) -> (usize, usize);
        fn token_flags(&self) -> TokenFlags;
        fn clone_token_value(&self) -> Option<TokenValue>;
        fn get_token_value(&self) -> Option<&TokenValue>;
    }

    forward! {
        fn set_ctx(&mut self, ctx: Context);
        fn ctx_mut(&mut self) -> &mut Context;
        fn set_expr_allowed(&mut self, allow: bool);
        fn set_next_regexp(&mut self, start: Option<BytePos>);
        fn add_error(&mut self, error: Error);
        fn add_module_mode_error(&mut self, error: Error);
        fn take_errors(&mut self) -> Vec<Error>;
        fn diagnostic_checkpoint_load(&mut self, checkpoint: (usize, usize));
        fn take_script_module_errors(&mut self) -> Vec<Error>;
        fn set_defer_comments(&mut self, defer: bool);
        fn swap_defer_comments(&mut self, defer: bool) -> Option<bool>;
        fn finalize_comments(&mut self);
        fn update_token_flags(&mut self, update: impl FnOnce(&mut TokenFlags));
        fn take_token_value(&mut self) -> Option<TokenValue>;
        fn set_token_value(&mut self, value: Option<TokenValue>);
        fn scan_jsx_open_el_terminal_token(&mut self) -> TokenAndSpan;
        fn rescan_jsx_open_el_terminal_token(&mut self, reset: BytePos) -> TokenAndSpan;
        fn rescan_jsx_token(&mut self, reset: BytePos) -> TokenAndSpan;
        fn rescan_type_gt(&mut self, span: Span) -> TokenAndSpan;
        fn scan_jsx_identifier(&mut self, start: BytePos) -> TokenAndSpan;
        fn scan_jsx_attribute_value(&mut self) -> TokenAndSpan;
    }
}
