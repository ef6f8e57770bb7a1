//! The counts that end an explanation.

use serde::Serialize;
use tailloop::Function;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub files: usize,
    pub failed_files: usize,
    pub functions: usize,
    pub looped: usize,
    pub not_looped: usize,
    pub marker_would_loop: usize,
}

impl Summary {
    pub fn add(&mut self, functions: &[Function], failed: bool) {
        self.files += 1;
        self.failed_files += usize::from(failed);
        for function in functions {
            self.functions += 1;
            *if function.looped { &mut self.looped } else { &mut self.not_looped } += 1;
            self.marker_would_loop += usize::from(function.marker_would_loop);
        }
    }
}
