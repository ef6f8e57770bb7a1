//! The exit status.

#[derive(Clone, Copy)]
pub enum Status {
    Success = 0,
    FileFailed = 1,
    WrongUsage = 2,
}

impl Status {
    pub fn after(failed_files: usize) -> Self {
        if failed_files == 0 { Self::Success } else { Self::FileFailed }
    }
}
