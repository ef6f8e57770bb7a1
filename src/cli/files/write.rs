//! Atomic writes: a file is drafted beside its destination and then renamed over it.

use std::{
    fs::{self, File, Metadata, OpenOptions, Permissions},
    io::{self, Read},
    path::Path,
    time::SystemTime,
};

use tempfile::{Builder, TempPath};

#[cfg(target_os = "linux")]
use super::unnamed;
use super::{
    mode::{keep_owner, without_special_bits},
    place::Place,
};
use crate::report::Failure;

pub const DRAFT_PREFIX: &str = ".tailloop-";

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
    /// The bytes were there already, or went directly to a device or a pipe.
    Delivered,
}

impl<'a> Draft<'a> {
    /// A file that exists keeps its permissions, and a new one gets `permissions`.
    pub fn new(
        place: &'a Place,
        bytes: &[u8],
        permissions: Option<Permissions>,
        manner: Manner,
    ) -> Result<Self, Failure> {
        if refresh_if_equal(&place.path, bytes).unwrap_or(false) {
            return Ok(Self { place, body: Body::Delivered });
        }
        Self::from_reader(place, bytes, permissions, manner)
    }

    pub fn from_reader(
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
            Body::Unnamed(file) => draft_names()
                .make_in(folder_of(real), |path| unnamed::link(&file, path))
                .map(|named| named.into_temp_path()),
            Body::Delivered => return Ok(()),
        };
        named
            .and_then(|named| Ok(named.persist(real)?))
            .map_err(|error| Failure::io("write", path, &error))
    }
}

/// Most of a rebuild gives the same bytes, and replacing a file costs far more than reading it.
/// The date still moves, for make.
fn refresh_if_equal(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    let existing = fs::metadata(path)?;
    if !existing.is_file() || existing.len() != bytes.len() as u64 {
        return Ok(false);
    }
    let (mut file, mut contents) = (File::open(path)?, vec![0; bytes.len()]);
    file.read_exact(&mut contents)?;
    Ok(contents == bytes && file.set_modified(SystemTime::now()).is_ok())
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
            return io::copy(&mut contents, &mut file).map(|_| Body::Delivered);
        }
    }

    let permissions =
        existing.as_ref().map(Metadata::permissions).or(permissions.map(without_special_bits));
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
    names.prefix(DRAFT_PREFIX).suffix(".tmp");
    names
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Makes a write past `ulimit -f` an error like a full disk, instead of a fatal signal.
pub fn survive_size_limit() {
    #[cfg(unix)]
    {
        use std::sync::{Arc, atomic::AtomicBool};

        // Any handler will do, so no one reads the flag.
        let flag = Arc::<AtomicBool>::default();
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, flag);
    }
}
