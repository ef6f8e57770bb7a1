//! The stacksafe form. While the recursion is shallow the body runs as it was written. Then a twin
//! takes over: a generator that yields each self call to a driver, which keeps the levels on the heap.
//!
//! ```js
//! function size(t) {
//!   var _outerDepth = _depth | 0;
//!   if (_outerDepth < 256) {
//!     _depth = _outerDepth + 1;
//!     try { return t ? 1 + size(t.next) : 0; } finally { _depth = _outerDepth; }
//!   } else {
//!     return (function (_x) {
//!       var _twin = function* (t) { return t ? 1 + (yield _twin(t.next)) : 0; };
//!       return _drive(_twin(_x), 2100000, "none");
//!     })(t);
//!   }
//! }
//! ```
//!
//! The twin is made inside the function, where it sees the same names, and only at that depth.

mod callbacks;
mod callee;
mod converted;
mod delegation;
mod helpers;
mod implicit;
mod operands;
mod scope;
mod twin;
mod yields;

pub use helpers::Helpers;
pub use scope::Scope;
use swc_ecma_ast::*;

use crate::{analysis::NativeBody, rewrite::build::*, syntax::directive};

/// Past this many native levels the twin takes over. helpers.ts starts an ES5 engine here.
const NATIVE_LEVELS: usize = 256;

pub fn wrap(mut scope: Scope, params: Vec<Pat>, body: &mut FunctionBody) {
    // Directives must stay first.
    let mut stmts = body.stmts.split_off(body.stmts.iter().map_while(directive).count());
    let Some(twin) = &scope.plan.twin else {
        body.stmts.extend(delegation::flatten(&mut scope, &mut stmts));
        body.stmts.extend(stmts);
        return scope.finish();
    };
    let handover = twin::hand_over(&mut scope, twin, params, stmts.clone());
    let handover = scope.types.unchecked(handover);
    match twin.body {
        NativeBody::Runs => {
            let depth = scope.helpers.name("_depth");
            let outer = scope.name("_outerDepth");
            // `| 0` tells an engine that it is an integer, and covers a call before the file has run.
            let current = binary(read(&depth), op!("|"), number(0));
            body.stmts.extend(declare(VarDeclKind::Var, vec![variable(&outer, current)]));
            let deeper = set(&depth, binary(read(&outer), op!(bin, "+"), number(1)));
            let native = vec![deeper, finally(stmts, vec![set(&depth, read(&outer))])];
            let is_shallow = binary(read(&outer), op!("<"), number(NATIVE_LEVELS));
            body.stmts.push(when(is_shallow, native, Some(block(handover))));
        }
        NativeBody::IsOnlyChecked => {
            // The `try` keeps a second run from looping a tail call in there.
            let checked = vec![finally(stmts, Vec::new())];
            body.stmts.push(when(number(0), checked, Some(block(handover))));
        }
        NativeBody::IsDropped => body.stmts.extend(handover),
    }
    scope.finish();
}
