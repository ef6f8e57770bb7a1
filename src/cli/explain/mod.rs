//! `--explain`: what would become of each self-recursive function, and why.

mod text;

use serde::Serialize;
use tailloop::{Explanation, Function};

use crate::{
    args::{Args, Format},
    batch, files,
    plan::Job,
    report::{Failure, Problem, Status, terminal},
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
    errors: Vec<Problem>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Summary {
    files: usize,
    failed_files: usize,
    functions: usize,
    looped: usize,
    not_looped: usize,
    marker_would_loop: usize,
}

pub fn run(jobs: &[Job], args: &Args) -> Status {
    let mut report = Report::default();
    let receive = |job: &Job, result: Result<_, Failure>| {
        let (functions, failure) = result.unwrap_or_else(|failure| (vec![], Some(failure)));
        report.summary.add(&functions, failure.is_some());
        match args.format {
            Format::Text => {
                if !functions.is_empty() {
                    terminal::print_styled(&text::functions(&job.name, &functions));
                }
                failure.inspect(|failure| terminal::eprint(&failure.rendered));
            }
            Format::Json => {
                let errors = failure.map(|failure| failure.problems).unwrap_or_default();
                report.files.push(FileReport { file: job.name.clone(), functions, errors });
            }
        }
    };
    batch::for_each(jobs, args.quiet, |job| explain(job, args), receive);
    match args.format {
        Format::Text if args.quiet => {}
        Format::Text => terminal::print_styled(&text::summary(&report.summary)),
        Format::Json => {
            let json = serde_json::to_string_pretty(&report).expect("a report is plain data");
            terminal::print((json + "\n").as_bytes());
        }
    }
    Status::after(report.summary.failed_files)
}

/// A file with a broken `@tailrec` fails, and still has its functions listed.
fn explain(job: &Job, args: &Args) -> Result<(Vec<Function>, Option<Failure>), Failure> {
    let contents = files::read(job)?;
    let text = files::decode(&contents.bytes, &job.name)?;
    let fail = |diagnostics| Failure::in_text(&job.name, &text, diagnostics);
    let Explanation { functions, errors } = tailloop::explain(&text, &args.options(&job.name))
        .map_err(|error| fail(error.diagnostics))?;
    Ok((functions, (!errors.is_empty()).then(|| fail(errors))))
}

impl Summary {
    fn add(&mut self, functions: &[Function], failed: bool) {
        self.files += 1;
        self.failed_files += usize::from(failed);
        for function in functions {
            self.functions += 1;
            *if function.looped { &mut self.looped } else { &mut self.not_looped } += 1;
            self.marker_would_loop += usize::from(function.marker_would_loop);
        }
    }
}
