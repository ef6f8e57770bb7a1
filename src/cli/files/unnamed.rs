//! Linux's files without a name, which vanish with the process unless they are given one.

use std::{fs::File, io, os::fd::AsRawFd, path::Path};

use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

/// Gives nothing where the file system cannot make such a file, or /proc cannot name it.
pub fn create(folder: &Path) -> Option<File> {
    let file = open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::from(0o666));
    file.ok().map(File::from).filter(|file| Path::new(&handle(file)).exists())
}

pub fn link(file: &File, path: &Path) -> io::Result<()> {
    Ok(linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

fn handle(file: &File) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}
