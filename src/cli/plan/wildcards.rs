//! Windows leaves `src\*.js` to the program, where other systems' shells expand it.

use std::path::PathBuf;

use glob::{MatchOptions, glob_with};

/// No name on Windows holds `*` or `?`. A pattern without a match stays, and is reported as missing.
pub fn expand_wildcards(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let expand = |path: PathBuf| {
        let pattern = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists());
        // Brackets are part of a name, as in `[id].js`.
        let found = pattern.and_then(|text| glob_with(&text.replace('[', "[[]"), options).ok());
        let found = found.into_iter().flatten();
        let found: Vec<_> =
            found.map(|it| it.unwrap_or_else(|error| error.path().into())).collect();
        if found.is_empty() { vec![path] } else { found }
    };
    paths.into_iter().flat_map(expand).collect()
}
