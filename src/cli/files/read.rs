//! Reads an input, and refuses a huge one without holding it.

use std::{
    fs::{File, Permissions},
    io::{self, Read},
    path::Path,
};

use tailloop::internal::MAX_SOURCE_BYTES;

pub struct Contents {
    pub bytes: Vec<u8>,
    /// Those of a regular file.
    pub permissions: Option<Permissions>,
}

pub fn read_stdin() -> io::Result<Contents> {
    Ok(Contents { bytes: to_end(io::stdin(), 0)?, permissions: None })
}

pub fn read(path: &Path) -> io::Result<Contents> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    let permissions = metadata.is_file().then(|| metadata.permissions());
    Ok(Contents { bytes: to_end(file, metadata.len())?, permissions })
}

fn to_end(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(within_limit(expected)? + 1)?;
    let length = reader.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    within_limit(length as u64)?;
    Ok(bytes)
}

fn within_limit(length: u64) -> io::Result<usize> {
    if length <= MAX_SOURCE_BYTES as u64 {
        return Ok(length as usize);
    }
    let message = format!("the file is larger than the limit of {} MiB", MAX_SOURCE_BYTES >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}
