//! Errors as the workflow commands that GitHub Actions shows on the lines of a pull request.

use std::path::Path;

use super::{Failure, Problem, printable};

/// A line for each problem. Nothing else of the file is printed, since any line could be a command.
pub fn annotations(file: &str, failure: &Failure) -> String {
    // GitHub knows a file by its path from the root of the checkout.
    let root = std::env::var_os("GITHUB_WORKSPACE");
    let absolute = std::path::absolute(file).ok();
    let from_root = root.zip(absolute).and_then(|(root, path)| pathdiff::diff_paths(path, root));
    let path = from_root.as_deref().unwrap_or(Path::new(file)).to_string_lossy();
    let file = property(&path.replace(std::path::MAIN_SEPARATOR, "/"));

    let annotation = |problem: &Problem| match problem {
        Problem::InText(error) => {
            let (line, column) = (error.location.line, error.location.column);
            let help = error.help.iter().map(|help| format!("%0Ahelp: {}", data(help)));
            let text = data(&error.message) + &help.collect::<String>();
            format!(
                "::error file={file},line={line},col={column},title=tailloop ({})::{text}\n",
                error.code
            )
        }
        Problem::OfFile { code, message } => {
            format!("::error file={file},title=tailloop ({code})::{}\n", data(message))
        }
    };
    failure.problems.iter().map(annotation).collect()
}

fn data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
