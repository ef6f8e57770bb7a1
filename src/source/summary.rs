//! Puts an analysis into words and places.

use swc_common::Span;

use super::lines::Lines;
use crate::{
    analysis::{
        self, Analysis, Broken, Fate, Loop, Marker, MarkerKind, Pending, Plan, Reason, Verdict,
    },
    report::{Call, Diagnostic, Explanation, Form, Function, Label, Location},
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
        let error = |Broken { span, name, marker, reason }: &Broken| {
            self.diagnostic(*span, name, *marker, reason)
        };
        Explanation {
            functions: analysis.verdicts.iter().map(|verdict| self.function(verdict)).collect(),
            errors: analysis.errors.iter().map(error).collect(),
        }
    }

    fn locate(&self, span: Span) -> Location {
        self.lines.locate(self.text.range(span))
    }

    fn function(&self, verdict: &Verdict) -> Function {
        let call = |(span, fate): &(Span, Fate)| Call {
            location: self.locate(*span),
            looped: fate.reason().is_none(),
            reason: fate
                .reason()
                .map(|reason| self.diagnostic(*span, &verdict.name, MarkerKind::Tailrec, reason)),
        };
        Function {
            name: verdict.name.clone(),
            location: self.locate(verdict.span),
            marked: !verdict.markers.is_empty(),
            marker: Marker::strictest(&verdict.markers).map(|marker| marker.kind.spelling()),
            looped: verdict.plan.is_some(),
            form: verdict.plan.as_ref().map(|plan| match plan {
                Plan::Loop(Loop { form: analysis::Form::Inline(_), .. }) => Form::Inline,
                Plan::Loop(Loop { form: analysis::Form::Stepped(_), .. }) => Form::Stepped,
                Plan::Stacksafe(_) => Form::Stacksafe,
            }),
            marker_would_loop: verdict.marker_would_loop,
            calls: verdict.calls.iter().map(call).collect(),
        }
    }

    fn diagnostic(
        &self,
        span: Span,
        name: &str,
        marker: MarkerKind,
        reason: &Reason,
    ) -> Diagnostic {
        let wording = reason.wording(name, marker.spelling());
        let cause = wording.cause.map(|(span, message)| {
            let mut place = self.text.range(span);
            if let Reason::NotTail(Pending::Operator(operator, _)) = reason {
                place.start += self.text.source[place.clone()].find(operator.as_str()).unwrap_or(0);
                place.end = place.start + operator.as_str().len();
            }
            Label { message, location: self.lines.locate(place) }
        });
        let (code, message, help) = (wording.code, wording.message, Some(wording.help));
        Diagnostic { code, message, location: self.locate(span), cause, help }
    }
}
