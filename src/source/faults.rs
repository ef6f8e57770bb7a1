//! Why a text cannot be read, in words.

use swc_common::Span;

use super::lines::Lines;
use crate::{
    parse::{
        Fault,
        limits::{Limit, MAX_SOURCE_BYTES},
    },
    report::Diagnostic,
    syntax::Text,
};

impl Fault {
    pub fn diagnostic(self, text: Text, lines: &Lines) -> Diagnostic {
        let (code, message, span, help) = match self {
            Self::Syntax(span, message) => ("syntax", message, span, None),
            Self::Past(Limit::Depth(span)) => {
                let message = "the code is nested too deeply";
                let help = "the limits are 5,000 levels of nesting or `else if`, and chains of 100,000 operators";
                ("too-deep", message.into(), span.shrink_to_lo(), Some(help))
            }
            Self::Past(Limit::Rereading(span)) => {
                let message = "the code can be read in too many ways";
                let help = "in a long list of comparisons each `<` may start type arguments; write `(a < b)`";
                ("too-deep", message.into(), span, Some(help))
            }
            Self::Past(Limit::Size) => {
                let message = format!("the file is larger than {} MiB", MAX_SOURCE_BYTES >> 20);
                ("too-large", message, Span::default(), None)
            }
            Self::Past(Limit::Memory(bytes)) => {
                let message =
                    format!("there is not enough memory for a stack of {} MiB", bytes >> 20);
                let help = "it is address space, of which little is used; raise `ulimit -v`";
                ("memory", message, Span::default(), Some(help))
            }
        };
        let location = lines.locate(text.range(span));
        Diagnostic { code, message, location, cause: None, help: help.map(String::from) }
    }
}
