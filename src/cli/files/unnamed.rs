//! Linux's files without a name, which vanish with the process unless they are given one.

use std::{
    ffi::CString,
    fs::{File, OpenOptions},
    io,
    os::{
        fd::AsRawFd,
        unix::{ffi::OsStrExt, fs::OpenOptionsExt},
    },
    path::Path,
};

/// Gives nothing where the file system cannot make such a file, or /proc cannot name it.
pub fn create(folder: &Path) -> Option<File> {
    let file = OpenOptions::new().write(true).custom_flags(libc::O_TMPFILE).open(folder);
    file.ok().filter(|file| Path::new(&handle(file)).exists())
}

pub fn link(file: &File, path: &Path) -> io::Result<()> {
    let (from, to) = (CString::new(handle(file))?, CString::new(path.as_os_str().as_bytes())?);
    let (here, follow) = (libc::AT_FDCWD, libc::AT_SYMLINK_FOLLOW);
    // SAFETY: both strings end in NUL and outlive the call.
    match unsafe { libc::linkat(here, from.as_ptr(), here, to.as_ptr(), follow) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

fn handle(file: &File) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}
