//! The line that ends a build.

use std::time::Duration;

use crate::{
    plan::Job,
    report::{
        count,
        terminal::{self, BAD},
    },
};

#[derive(Default)]
pub struct Summary {
    compiled: usize,
    copied: usize,
    looped: usize,
    pub failed: usize,
}

impl Summary {
    pub fn add(&mut self, job: &Job, looped: usize) {
        *if job.is_code { &mut self.compiled } else { &mut self.copied } += 1;
        self.looped += looped;
    }

    pub fn render(&self, elapsed: Duration) -> String {
        let Self { compiled, copied, looped, failed } = *self;
        if compiled + copied + failed == 0 {
            return terminal::warning("found no files; check the paths, --extensions and --ignore");
        }
        let (files, functions) = (count(compiled, "file"), count(looped, "function"));
        let mut line =
            format!("Compiled {files} in {} ms: {functions} looped", elapsed.as_millis());
        if copied > 0 {
            line += &format!(", {} copied", count(copied, "file"));
        }
        if failed > 0 {
            line += &format!(", {BAD}{} failed{BAD:#}", count(failed, "file"));
        }
        line + ".\n"
    }
}
