//! `--explain`: what would become of each self-recursive function, and why.

mod summary;
mod text;

use serde::Serialize;
use summary::Summary;
use tailloop::{Cycle, Explanation, Function};

use crate::{
    args::{Args, Format},
    batch,
    files::Source,
    plan::Job,
    report::{Failure, Problem, Status, github, printable_json, terminal},
};

#[derive(Default, Serialize)]
struct Report {
    files: Vec<FileReport>,
    summary: Summary,
}

#[derive(Serialize)]
struct FileReport {
    file: String,
    functions: Vec<Function>,
    cycles: Vec<Cycle>,
    errors: Vec<Problem>,
}

pub fn run(jobs: &[Job], args: &Args) -> Status {
    let mut report = Report::default();
    let receive = |job: &Job, result: Result<_, Failure>| {
        let (found, failure) =
            result.unwrap_or_else(|failure| (Explanation::default(), Some(failure)));
        let Explanation { functions, cycles, .. } = found;
        report.summary.add(&functions, &cycles, failure.is_some());
        match args.format {
            Format::Text => {
                if !functions.is_empty() || !cycles.is_empty() {
                    terminal::print_styled(&text::file(&job.name, &functions, &cycles));
                }
                if let Some(failure) = failure {
                    terminal::eprint(&failure.rendered);
                }
            }
            Format::Json => {
                let errors = failure.map(|failure| failure.problems).unwrap_or_default();
                report.files.push(FileReport { file: job.name.clone(), functions, cycles, errors });
            }
            Format::Github => {
                if let Some(failure) = failure {
                    terminal::print(github::annotations(&job.name, &failure).as_bytes());
                }
            }
        }
    };
    batch::run(jobs, args.quiet, |job| explain(job, args), receive);
    match args.format {
        Format::Text | Format::Github if args.quiet => {}
        Format::Text | Format::Github => terminal::print_styled(&text::summary(&report.summary)),
        Format::Json => {
            let json = serde_json::to_string_pretty(&report).expect("a report is plain data");
            terminal::print((printable_json(&json) + "\n").as_bytes());
        }
    }
    Status::after(report.summary.failed_files)
}

/// A file with a broken marker fails, and still has its functions listed.
fn explain(job: &Job, args: &Args) -> Result<(Explanation, Option<Failure>), Failure> {
    let contents = job.read()?;
    let source = Source::decode(&job.name, &contents.bytes);
    let mut found = tailloop::explain(&source.text, &args.options(&job.name))
        .map_err(|error| source.failure(error.diagnostics))?;
    if found.functions.iter().any(|function| function.looped) {
        source.allow_change()?;
    }
    let errors = std::mem::take(&mut found.errors);
    Ok((found, (!errors.is_empty()).then(|| source.failure(errors))))
}
