//! Unix modes and owners. Elsewhere these do nothing.
#![cfg_attr(not(unix), allow(unused_variables))]

use std::fs::{File, Metadata, Permissions};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

pub fn not_executable(permissions: Permissions) -> Permissions {
    masked(permissions, 0o666)
}

/// A copy has another owner, whom a setuid bit must not speak for.
pub fn without_special_bits(permissions: Permissions) -> Permissions {
    masked(permissions, 0o777)
}

fn masked(permissions: Permissions, mask: u32) -> Permissions {
    #[cfg(unix)]
    let permissions = Permissions::from_mode(permissions.mode() & mask);
    permissions
}

/// Matters when root rewrites a user's file. Others may lack the right, and own the result.
pub fn keep_owner(file: &File, existing: &Metadata) {
    #[cfg(unix)]
    let _ = (fchown(file, None, Some(existing.gid())), fchown(file, Some(existing.uid()), None));
}
