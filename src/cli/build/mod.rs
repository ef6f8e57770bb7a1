//! Builds each file and delivers it.

mod compile;
mod summary;

use std::{fs::File, time::Instant};

use compile::{Compiled, compile};
use summary::Summary;

use crate::{
    args::{Args, Format},
    batch,
    files::{self, Contents, Draft, Manner, Place},
    plan::Job,
    report::{Failure, Status, github, terminal},
};

/// What became of one file.
#[derive(Default)]
struct Built {
    looped: usize,
    warning: Option<String>,
    /// Code for standard output.
    printed: Vec<u8>,
}

pub fn run(jobs: &[Job], args: &Args) -> Status {
    let started = Instant::now();
    let mut summary = Summary::default();
    let mut mid_line = false;
    let receive = |job: &Job, result: Result<Built, Failure>| match result {
        Ok(Built { looped, warning, printed }) => {
            summary.add(job, looped);
            if let Some(warning) = warning.filter(|_| !args.quiet) {
                terminal::eprint(&terminal::warning(&warning));
            }
            if let Some(&last) = printed.last() {
                // A closing `// comment` must not swallow the next file's first line.
                if std::mem::replace(&mut mid_line, last != b'\n') {
                    terminal::print(b"\n");
                }
                terminal::print(&printed);
            }
        }
        Err(failure) => {
            summary.failed += 1;
            let annotations = || github::annotations(&job.name, &failure);
            match args.format {
                Format::Github if args.prints_code() => terminal::eprint(&annotations()),
                Format::Github => terminal::print(annotations().as_bytes()),
                Format::Text | Format::Json => terminal::eprint(&failure.rendered),
            }
        }
    };
    batch::run(jobs, args.quiet, |job| build(job, args), receive);
    if !args.quiet && (!args.prints_code() || jobs.is_empty()) {
        terminal::eprint(&summary.render(started.elapsed()));
    }
    Status::after(summary.failed)
}

/// Builds without a word, and gives what went wrong.
pub fn silently(jobs: &[Job], args: &Args) -> String {
    let mut errors = String::new();
    batch::run(
        jobs,
        true,
        |job| build(job, args),
        |_, result| {
            if let Err(failure) = result {
                errors += &failure.rendered;
            }
        },
    );
    errors
}

fn build(job: &Job, args: &Args) -> Result<Built, Failure> {
    if terminal::is_closed() {
        return Ok(Built::default());
    }
    if let (false, Some(input), Some(output)) = (job.is_code, job.input.file(), &job.output) {
        return copy(input, output).map(|()| Built::default());
    }
    let Contents { bytes, permissions } = job.read()?;
    let Compiled { code, map, looped, warning } = compile(job, &bytes, args)?;
    let mut built = Built { looped, warning, printed: vec![] };
    let code = match code {
        None if args.write => return Ok(built),
        None => bytes,
        Some(code) if args.write => files::encode_like(&bytes, code),
        Some(code) => code.into_bytes(),
    };
    let Some(output) = &job.output else {
        built.printed = code;
        return Ok(built);
    };

    // Both are drafted first, so that a full disk leaves the old pair.
    let manner = if args.write { Manner::InPlace } else { Manner::Output };
    let code = Draft::new(output, &code, permissions.clone(), manner)?;
    if let (Some(place), Some(json)) = (&job.map, map) {
        // A map holds the source, so it is as private as the source.
        Draft::new(place, &json, permissions.map(files::not_executable), manner)?.publish()?;
    }
    code.publish()?;
    Ok(built)
}

fn copy(input: &Place, output: &Place) -> Result<(), Failure> {
    let opened = File::open(&input.path).and_then(|file| Ok((file.metadata()?, file)));
    let (metadata, file) = opened.map_err(|error| Failure::io("read", &input.path, &error))?;
    Draft::from_reader(output, file, Some(metadata.permissions()), Manner::Output)?.publish()
}
