//! The explanation as people read it.

use tailloop::{Diagnostic, Form, Function, Location};

use super::summary::Summary;
use crate::report::{
    count, printable,
    terminal::{BAD, GOOD, NOTABLE, STRONG},
};

pub fn functions(file: &str, functions: &[Function]) -> String {
    let file = printable(file);
    let mut text = String::new();
    for function in functions {
        let (name, place) = (printable(&function.name), place(&function.location));
        text += &format!("{file}:{place}: {STRONG}{name}{STRONG:#}: {}\n", verdict(function));
        let mut helps = Vec::new();
        for reason in function.calls.iter().filter_map(|call| call.reason.as_ref()) {
            text += &format!("  {}\n", printable(&why(reason)));
            helps.extend(reason.help.as_ref().filter(|help| !helps.contains(help)));
        }
        for help in helps {
            text += &format!("  help: {}\n", printable(help));
        }
    }
    text + "\n"
}

pub fn summary(summary: &Summary) -> String {
    let Summary { files, failed_files, functions, looped, not_looped, marker_would_loop } =
        *summary;
    let (functions, files) = (count(functions, "self-recursive function"), count(files, "file"));
    let mut line = format!("{functions} in {files}: {looped} looped, {not_looped} not looped");
    if marker_would_loop > 0 {
        line += &format!(" (@tailrec would loop {marker_would_loop})");
    }
    if failed_files > 0 {
        line += &format!(", {BAD}{} failed{BAD:#}", count(failed_files, "file"));
    }
    line + ".\n"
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
