//! The pass on trees that an earlier pass has changed, so that their spans mislead.

use swc_common::{BytePos, GLOBALS, Globals, input::StringInput};
use swc_ecma_ast::{BlockStmt, Program, Stmt};
use swc_ecma_parser::{Parser, Syntax};
use tailloop::{Host, Mode};

const DOWN: &str = "function down(n) { return n && down(n - 1); }";

fn is_looped_after(source: &str, earlier_pass: impl FnOnce(&mut Vec<Stmt>)) -> bool {
    let input = StringInput::new(source, BytePos(1), BytePos(1 + source.len() as u32));
    let mut script = Parser::new(Syntax::default(), input, None).parse_script().unwrap();
    earlier_pass(&mut script.body);

    let before = Program::Script(script);
    let pass = tailloop::pass(Mode::All, Host::new(source, BytePos(1)));
    GLOBALS.set(&Globals::new(), || before.clone().apply(pass)) != before
}

#[test]
fn a_write_counts_in_a_statement_from_elsewhere() {
    let move_into_previous = |stmts: &mut Vec<Stmt>| {
        let last = stmts.pop().unwrap().expect_expr();
        stmts[1].as_mut_expr().unwrap().expr = last.expr;
    };
    assert!(is_looped_after(&format!("{DOWN} start(); up = other;"), move_into_previous));
    assert!(!is_looped_after(&format!("{DOWN} start(); down = other;"), move_into_previous));
}

#[test]
fn a_function_is_found_in_a_statement_without_a_span() {
    let put_in_block = |stmts: &mut Vec<Stmt>| {
        *stmts = vec![BlockStmt { stmts: std::mem::take(stmts), ..Default::default() }.into()];
    };
    assert!(is_looped_after(&format!("({DOWN})(1);"), put_in_block));
}
