//! The explanation as people read it.

use tailloop::{Cycle, Diagnostic, Form, Function, Location};

use super::summary::Summary;
use crate::report::{
    count, printable,
    terminal::{BAD, GOOD, NOTABLE, STRONG},
};

pub fn file(file: &str, functions: &[Function], cycles: &[Cycle]) -> String {
    let file = printable(file);
    let mut text = String::new();
    for function in functions {
        let (name, place) = (printable(&function.name), place(&function.location));
        text += &format!(
            "{file}:{place}: {STRONG}{name}{STRONG:#}: {}; {}\n",
            verdict(function),
            stack(function)
        );
        let mut helps = Vec::new();
        for reason in function.calls.iter().filter_map(|call| call.reason.as_ref()) {
            text += &format!("  {}\n", printable(&why(reason)));
            helps.extend(reason.help.as_ref().filter(|help| !helps.contains(help)));
        }
        for help in helps {
            text += &format!("  help: {}\n", printable(help));
        }
    }
    for Cycle { members, .. } in cycles {
        let names: Vec<_> = members.iter().map(|member| printable(&member.name)).collect();
        let (names, place) = (names.join(", "), place(&members[0].location));
        text += &format!(
            "{file}:{place}: {STRONG}{names}{STRONG:#}: mutual recursion, which tailloop leaves; {}\n",
            not_bounded()
        );
    }
    text + "\n"
}

pub fn summary(summary: &Summary) -> String {
    let Summary { looped, not_looped, bounded, not_bounded, .. } = *summary;
    let functions = count(summary.functions, "self-recursive function");
    let mut text = format!(
        "{functions} in {}: {looped} looped, {not_looped} not looped",
        count(summary.files, "file")
    );
    if summary.marker_would_loop > 0 {
        text += &format!(" (@tailrec would loop {})", summary.marker_would_loop);
    }
    if summary.failed_files > 0 {
        text += &format!(", {BAD}{} failed{BAD:#}", count(summary.failed_files, "file"));
    }
    if summary.functions > 0 {
        text += &format!(".\nStack: {bounded} bounded, {not_bounded} not bounded");
    }
    if summary.marker_would_bound > 0 {
        text += &format!("; a marker would help {}", summary.marker_would_bound);
    }
    if summary.may_only_delegate > 0 {
        text += &format!("; {} may only delegate", summary.may_only_delegate);
    }
    if summary.cycles > 0 {
        text += &format!(".\nLeft as it is: {}", count(summary.cycles, "mutual cycle"));
    }
    text + ".\n"
}

fn stack(function: &Function) -> String {
    match function.suggested_marker {
        _ if function.bounded => format!("{GOOD}stack bounded{GOOD:#}"),
        _ if function.may_only_delegate => not_bounded() + ", unless it only delegates",
        Some(marker) if !function.marker_would_loop => {
            format!("{}, but {marker} would help", not_bounded())
        }
        _ => not_bounded(),
    }
}

fn not_bounded() -> String {
    format!("{NOTABLE}stack not bounded{NOTABLE:#}")
}

fn verdict(function: &Function) -> String {
    let Some(form) = function.form else {
        let hint = if function.marker_would_loop { ", but @tailrec would loop it" } else { "" };
        return format!("{NOTABLE}not looped{NOTABLE:#}{hint}");
    };
    let jumps = function.calls.iter().filter(|call| call.looped).count();
    let calls = count(function.calls.len(), "self call");
    if form == Form::Stacksafe {
        return format!("{GOOD}stacksafe{GOOD:#} ({calls})");
    }
    let share = if jumps < function.calls.len() { format!("{jumps} of {calls}") } else { calls };
    format!("{GOOD}looped{GOOD:#} ({form}, {share})")
}

fn why(Diagnostic { code, message, location, cause, .. }: &Diagnostic) -> String {
    // The message names the cause, so only one on another line needs pointing out.
    let cause = cause.as_ref().filter(|cause| cause.location.line != location.line);
    let cause = cause.map(|cause| format!(" ({}: {})", place(&cause.location), cause.message));
    format!("{}: {message}{} [{code}]", place(location), cause.unwrap_or_default())
}

fn place(location: &Location) -> String {
    format!("{}:{}", location.line, location.column)
}
