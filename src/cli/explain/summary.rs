//! The counts that end an explanation.

use serde::Serialize;
use tailloop::{Cycle, Function};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub files: usize,
    pub failed_files: usize,
    pub functions: usize,
    pub looped: usize,
    pub not_looped: usize,
    pub marker_would_loop: usize,
    pub bounded: usize,
    pub not_bounded: usize,
    pub marker_would_bound: usize,
    pub may_only_delegate: usize,
    pub cycles: usize,
}

impl Summary {
    pub fn add(&mut self, functions: &[Function], cycles: &[Cycle], failed: bool) {
        self.files += 1;
        self.failed_files += usize::from(failed);
        self.cycles += cycles.len();
        for function in functions {
            self.functions += 1;
            *if function.looped { &mut self.looped } else { &mut self.not_looped } += 1;
            self.marker_would_loop += usize::from(function.marker_would_loop);
            *if function.bounded { &mut self.bounded } else { &mut self.not_bounded } += 1;
            self.marker_would_bound += usize::from(function.suggested_marker.is_some());
            self.may_only_delegate += usize::from(function.may_only_delegate && !function.bounded);
        }
    }
}
