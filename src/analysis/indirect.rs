//! Brings the recursion that makes no self call into the verdicts and the errors.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_common::Span;

use super::{
    decide::Fate,
    file::File,
    outline::indirect::Member,
    reason::Reason,
    verdict::{Broken, Verdict},
};

/// Adds the recursion that makes no self call, and gives the mutual cycles.
pub fn add_to(file: &File, verdicts: &mut Vec<Verdict>) -> Vec<Vec<Member>> {
    let indirect = file.indirect_recursion();
    let places: FxHashMap<_, _> =
        verdicts.iter().enumerate().map(|(at, it)| (it.span, at)).collect();
    for Member { name, span, calls, may_only_delegate, is_within_reach, .. } in &indirect.functions
    {
        let at = places.get(span).copied().unwrap_or_else(|| {
            verdicts.push(Verdict { span: *span, name: name.to_string(), ..Verdict::default() });
            verdicts.len() - 1
        });
        let verdict = &mut verdicts[at];
        let known: FxHashSet<Span> = verdict.calls.iter().map(|(call, _)| *call).collect();
        for (call, reason) in calls.iter().filter(|(call, _)| !known.contains(call)) {
            verdict.calls.push((*call, Fate::Left(reason.clone())));
            verdict.advice.is_bounded = false;
            verdict.advice.may_only_delegate = *may_only_delegate;
        }
        verdict.advice.marker = verdict.advice.marker.filter(|_| *is_within_reach);
        verdict.calls.sort_by_key(|(call, _)| call.lo);
    }
    for member in indirect.cycles.iter().flatten() {
        if let Some(&at) = places.get(&member.span) {
            verdicts[at].advice.is_bounded = false;
        }
    }
    indirect.cycles.clone()
}

/// Says how a function does recurse, where its marker has found no self call or no function.
pub fn sharpen(file: &File, errors: &mut [Broken]) {
    let is_vague =
        |error: &&mut Broken| matches!(error.reason, Reason::NoSelfCall | Reason::StrayMarker);
    let mut vague = errors.iter_mut().filter(is_vague).peekable();
    if vague.peek().is_none() {
        return;
    }
    let indirect = file.indirect_recursion();
    let mut members: Vec<_> =
        indirect.functions.iter().chain(indirect.cycles.iter().flatten()).collect();
    members.sort_by_key(|member| member.span.lo);
    for error in vague {
        let next = members.get(members.partition_point(|member| member.span.lo < error.subject.lo));
        let is_it = |member: &&&Member| match error.reason {
            Reason::NoSelfCall => member.span == error.subject,
            // Only `const`, `export` and their like stand between a marker and its declaration.
            _ => {
                let between =
                    Span::new(error.subject.lo, member.definition.lo.max(error.subject.lo));
                let text = file.settings.text;
                text.source[text.range(between)].chars().all(|c| c.is_ascii_lowercase() || c == ' ')
            }
        };
        if let Some(Member { name, calls, .. }) = next.filter(is_it) {
            let (call, reason) = calls[0].clone();
            error.span =
                if matches!(reason, Reason::MutualRecursion(..)) { error.span } else { call };
            (error.name, error.reason) = (name.to_string(), reason);
        }
    }
}
