//! swc's lexer, behind a guard against input that is too deep for the parser.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use swc_common::{BytePos, Span};
use swc_ecma_ast::EsVersion;
use swc_ecma_parser::{
    Context, Lexer, SyntaxFlags,
    error::Error,
    input::Tokens,
    unstable::{Token, TokenAndSpan, TokenFlags, TokenValue},
};

use super::limits::{MAX_ELSE_IFS, PARSER_STACK_BYTES};
use crate::syntax::comments::skip_comments;

/// A lexer that ends the input once the parser has used up its stack. Whatever construct does the
/// nesting, the parser asks for a token on each level.
#[derive(Clone)]
pub struct GuardedLexer<'a> {
    lexer: Lexer<'a>,
    floor: usize,
    chains: ElseIfChains,
    overflow: &'a Cell<Option<Span>>,
}

impl<'a> GuardedLexer<'a> {
    pub fn new(lexer: Lexer<'a>, overflow: &'a Cell<Option<Span>>) -> Self {
        Self {
            lexer,
            floor: stack_address().saturating_sub(PARSER_STACK_BYTES),
            chains: ElseIfChains::default(),
            overflow,
        }
    }

    #[inline(always)]
    fn check(&mut self, token: TokenAndSpan) -> TokenAndSpan {
        if stack_address() > self.floor && self.chains.admit(token) {
            token
        } else {
            self.stop(token)
        }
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
    fn stop(&mut self, token: TokenAndSpan) -> TokenAndSpan {
        self.floor = usize::MAX;
        self.overflow.set(self.overflow.get().or(Some(token.span)));
        TokenAndSpan { token: Token::Eof, ..token }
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

#[inline(always)]
fn stack_address() -> usize {
    let marker = 0_u8;
    (&raw const marker).addr()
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
    type Checkpoint = <Lexer<'a> as Tokens>::Checkpoint;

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
        fn checkpoint_save(&self) -> Self::Checkpoint;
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
        fn checkpoint_load(&mut self, checkpoint: Self::Checkpoint);
        fn try_load_lookahead(&mut self, checkpoint: Self::Checkpoint) -> bool;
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
