//! Atomic writes: a file is drafted beside its destination and then renamed over it.

use std::{
    fs::{self, File, Metadata, OpenOptions, Permissions},
    io::{self, Read},
    path::Path,
};

use tempfile::{Builder, TempPath};

use crate::{plan::Place, report::Failure};

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// The file can be built again.
    Output,
    /// The file is the only copy, so the draft reaches the disk before it takes over.
    InPlace,
}

/// A complete file that is not yet in its place. Dropping it leaves no trace.
pub struct Draft<'a> {
    place: &'a Place,
    body: Body,
}

enum Body {
    Named(TempPath),
    /// Not even a kill leaves this behind.
    #[cfg(target_os = "linux")]
    Unnamed(File),
    /// A device or a pipe, which has taken the bytes directly.
    Sent,
}

impl<'a> Draft<'a> {
    /// A file that exists keeps its permissions, and a new one gets `permissions`.
    pub fn new(
        place: &'a Place,
        contents: impl Read,
        permissions: Option<Permissions>,
        manner: Manner,
    ) -> Result<Self, Failure> {
        let body = draft(place, contents, permissions, manner);
        Ok(Self { place, body: body.map_err(|error| Failure::io("write", &place.path, &error))? })
    }

    pub fn publish(self) -> Result<(), Failure> {
        let Place { path, real } = self.place;
        let named = match self.body {
            Body::Named(named) => Ok(named),
            #[cfg(target_os = "linux")]
            Body::Unnamed(file) => unnamed::name(&file, folder_of(real)),
            Body::Sent => return Ok(()),
        };
        named
            .and_then(|named| Ok(named.persist(real)?))
            .map_err(|error| Failure::io("write", path, &error))
    }
}

fn draft(
    place: &Place,
    mut contents: impl Read,
    permissions: Option<Permissions>,
    manner: Manner,
) -> io::Result<Body> {
    let existing = fs::metadata(&place.path).ok();
    if let Some(existing) = &existing
        && (manner == Manner::InPlace || !existing.is_file())
    {
        // Opening also refuses a write-protected source, which a rename would replace.
        let mut file = OpenOptions::new().append(true).open(&place.path)?;
        if !existing.is_file() {
            return io::copy(&mut contents, &mut file).map(|_| Body::Sent);
        }
    }

    let permissions = existing.as_ref().map(Metadata::permissions).or(permissions);
    let mut fill = |file: &mut File| {
        if let (Some(existing), Manner::InPlace) = (&existing, manner) {
            keep_owner(file, existing);
        }
        if let Some(permissions) = &permissions {
            // Some file systems have no modes, and refuse.
            let _ = file.set_permissions(permissions.clone());
        }
        io::copy(&mut contents, file)?;
        if manner == Manner::InPlace { file.sync_all() } else { Ok(()) }
    };

    let folder = folder_of(&place.real);
    #[cfg(target_os = "linux")]
    if manner == Manner::InPlace
        && let Some(mut file) = unnamed::create(folder)
    {
        return fill(&mut file).map(|()| Body::Unnamed(file));
    }
    let create = |path: &Path| match File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            fs::create_dir_all(folder).and_then(|()| File::create_new(path))
        }
        created => created,
    };
    let (mut file, path) = draft_names().make_in(folder, create)?.into_parts();
    fill(&mut file).map(|()| Body::Named(path))
}

fn draft_names() -> Builder<'static, 'static> {
    let mut names = Builder::new();
    names.prefix(".tailloop-").suffix(".tmp");
    names
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Matters when root rewrites a user's file. Others may lack the right, and own the result.
#[cfg_attr(not(unix), allow(unused_variables))]
fn keep_owner(file: &File, existing: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, None, Some(existing.gid()));
        let _ = fchown(file, Some(existing.uid()), None);
    }
}

pub fn not_executable(permissions: Permissions) -> Permissions {
    #[cfg(unix)]
    let permissions = {
        use std::os::unix::fs::PermissionsExt;
        Permissions::from_mode(permissions.mode() & 0o666)
    };
    permissions
}

/// Makes a write past `ulimit -f` an error like a full disk, instead of a fatal signal.
pub fn survive_size_limit() {
    // SAFETY: ignoring a signal installs no handler.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::{
        ffi::CString,
        os::{
            fd::AsRawFd,
            unix::{ffi::OsStrExt, fs::OpenOptionsExt},
        },
    };

    use super::*;

    /// Gives nothing where the file system cannot make such a file, or /proc cannot name it.
    pub fn create(folder: &Path) -> Option<File> {
        let file = OpenOptions::new().write(true).custom_flags(libc::O_TMPFILE).open(folder);
        file.ok().filter(|file| Path::new(&handle(file)).exists())
    }

    pub fn name(file: &File, folder: &Path) -> io::Result<TempPath> {
        let link = |path: &Path| {
            let (from, to) =
                (CString::new(handle(file))?, CString::new(path.as_os_str().as_bytes())?);
            let (here, follow) = (libc::AT_FDCWD, libc::AT_SYMLINK_FOLLOW);
            // SAFETY: both strings end in NUL and outlive the call.
            match unsafe { libc::linkat(here, from.as_ptr(), here, to.as_ptr(), follow) } {
                0 => Ok(()),
                _ => Err(io::Error::last_os_error()),
            }
        };
        Ok(draft_names().make_in(folder, link)?.into_temp_path())
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}
