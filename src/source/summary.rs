//! Puts an analysis into words and places.

use swc_common::Span;

use super::lines::Lines;
use crate::{
    analysis::{
        self, Analysis, Broken, Fate, Loop, Marker, MarkerKind, Pending, Plan, Reason, Subject,
        Verdict, Wording,
    },
    report::{Call, Cycle, Diagnostic, Explanation, Form, Function, Label, Location, Member},
    syntax::Text,
};

pub struct Summary<'a> {
    text: Text<'a>,
    lines: &'a Lines<'a>,
}

impl<'a> Summary<'a> {
    pub fn new(text: Text<'a>, lines: &'a Lines<'a>) -> Self {
        Self { text, lines }
    }

    pub fn of(&self, analysis: &Analysis) -> Explanation {
        let error = |error: &Broken| self.diagnostic(error.span, &error.reason, error.wording());
        let member = |member: &analysis::Member| Member {
            name: member.name.to_string(),
            location: self.locate(member.span),
        };
        let cycle = |members: &Vec<_>| Cycle { members: members.iter().map(member).collect() };
        Explanation {
            functions: analysis.verdicts.iter().map(|verdict| self.function(verdict)).collect(),
            cycles: analysis.cycles.iter().map(cycle).collect(),
            errors: analysis.errors.iter().map(error).collect(),
        }
    }

    fn locate(&self, span: Span) -> Location {
        self.lines.locate(self.text.range(span))
    }

    fn function(&self, verdict: &Verdict) -> Function {
        let marker = Marker::strictest(&verdict.markers).map(|marker| marker.kind);
        let suggestion = verdict.advice.marker;
        let subject = Subject { name: &verdict.name, marker, suggestion };
        let call = |(span, fate): &(Span, Fate)| Call {
            location: self.locate(*span),
            looped: fate.reason().is_none(),
            reason: fate
                .reason()
                .map(|reason| self.diagnostic(*span, reason, reason.wording(subject))),
        };
        Function {
            name: verdict.name.clone(),
            location: self.locate(verdict.span),
            marked: !verdict.markers.is_empty(),
            marker: marker.map(MarkerKind::spelling),
            looped: verdict.plan.is_some(),
            form: verdict.plan.as_ref().map(|plan| match plan {
                Plan::Loop(Loop { form: analysis::Form::Inline(_), .. }) => Form::Inline,
                Plan::Loop(Loop { form: analysis::Form::Stepped(_), .. }) => Form::Stepped,
                Plan::Stacksafe(_) => Form::Stacksafe,
            }),
            marker_would_loop: verdict.plan.is_none() && suggestion == Some(MarkerKind::Tailrec),
            bounded: verdict.advice.is_bounded,
            suggested_marker: suggestion.map(MarkerKind::spelling),
            may_only_delegate: verdict.advice.may_only_delegate,
            calls: verdict.calls.iter().map(call).collect(),
        }
    }

    fn diagnostic(&self, span: Span, reason: &Reason, wording: Wording) -> Diagnostic {
        let cause = wording.cause.map(|(span, message)| {
            let mut place = self.text.range(span);
            if let Reason::NotTail(Pending::Operator(operator, _) | Pending::Folds(operator, _)) =
                reason
            {
                place.start += self.text.source[place.clone()].find(operator.as_str()).unwrap_or(0);
                place.end = place.start + operator.as_str().len();
            }
            Label { message, location: self.lines.locate(place) }
        });
        let (code, message, help) = (wording.code, wording.message, Some(wording.help));
        Diagnostic { code, message, location: self.locate(span), cause, help }
    }
}
