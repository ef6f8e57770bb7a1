//! Drops the calls that only share a function's name.
//!
//! ```js
//! get(key) { return this.kids.get(key[0]).get(key.slice(1)); }  // the first is a Map's
//! get(key) { return /* @notailrec */ cache.get(key) ?? this.next.get(key); }
//! ```

use std::collections::BTreeMap;

use swc_common::{BytePos, Span};

use crate::{
    analysis::{
        discover::{definition::Candidate, markers::Marker},
        file::File,
        outline::receivers::Kinship,
        scopes::facts::{Callee, Facts, SelfCall},
        settings::Detail,
    },
    syntax::{Text, comments::is_line_break},
};

/// `opt_outs` are the `@notailrec` markers that stand before no function.
pub fn drop_from(file: &File, candidates: &[Candidate], facts: &mut [Facts], opt_outs: &[Marker]) {
    opt_out(facts, opt_outs, file.settings.text);
    for (candidate, facts) in candidates.iter().zip(facts) {
        if file.settings.detail == Detail::Sites {
            facts.sites = facts.uses().map(|call| (call.span, call.function)).collect();
            facts.sites.sort_by_key(|(_, callee)| callee.hi);
        }
        // In a build, the other calls of an unmarked function matter only beside one that may jump.
        let may_jump = facts.has_certain_call();
        let is_asked = !candidate.markers.is_empty() || file.settings.detail != Detail::Loops;
        let uses_this = facts.this.is_used();
        let stays = |call: &mut SelfCall| {
            let matters = is_asked || (may_jump && call.callee == Callee::Property);
            if matters && call.kinship == Kinship::Unknown {
                call.kinship = kinship(file, candidate, call, uses_this);
            }
            let is_property = matches!(call.callee, Callee::Property | Callee::Namesake);
            call.kinship != Kinship::Other && !(is_property && call.opt_out.is_some())
        };
        facts.calls.retain_mut(stays);
        facts.other_uses.retain_mut(stays);
    }
}

fn kinship(file: &File, candidate: &Candidate, call: &SelfCall, uses_this: bool) -> Kinship {
    let outline = file.outline();
    let kinship = outline.kinship(call.function.hi);
    // No property holds `function get(map) { map.get(); }`, unless another file makes it a method.
    let is_method = uses_this || candidate.definition.variables().any(|name| outline.stores(name));
    match call.callee {
        Callee::Namesake if kinship != Kinship::Own && !is_method => Kinship::Other,
        _ => kinship,
    }
}

/// A marker is for the next callee that ends after it, if that starts on the line of its next token.
fn opt_out(facts: &mut [Facts], markers: &[Marker], text: Text) {
    if markers.is_empty() {
        return;
    }
    let calls =
        facts.iter_mut().flat_map(|facts| facts.calls.iter_mut().chain(&mut facts.other_uses));
    let mut calls: BTreeMap<BytePos, _> = calls.map(|call| (call.function.hi, call)).collect();
    for &Marker { word, next_token, .. } in markers {
        if let Some((_, call)) = calls.range_mut(next_token + BytePos(1)..).next() {
            let between = Span::new(next_token, call.function.lo.max(next_token));
            if !text.source[text.range(between)].contains(is_line_break) {
                call.opt_out = Some(word);
            }
        }
    }
}
