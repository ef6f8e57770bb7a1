//! The command line.

use std::{
    env,
    ffi::OsString,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use clap::{ArgGroup, CommandFactory, Parser, ValueEnum, ValueHint, error::ErrorKind};
use clap_complete::Shell;
use tailloop::internal::{Detail, Tuning};

const EXAMPLES: &str = "\
Examples:
  tailloop app.js                Print app.js with its self tail calls as loops
  tailloop src -d out -s         Build a folder, with source maps
  tailloop src --explain         Say which functions loop, and why the others do not

Exit status: 0 on success, 1 when a file fails, 2 for wrong usage.";

/// Turns self tail calls in JavaScript and TypeScript into loops.
#[derive(Parser)]
#[command(name = "tailloop", version, after_help = EXAMPLES, args_override_self = true)]
#[command(group = ArgGroup::new("destination"))]
pub struct Args {
    /// Files and folders to read [default: standard input, also written -]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE", group = "destination")]
    #[arg(value_hint = ValueHint::FilePath)]
    pub out_file: Option<PathBuf>,

    /// Write into this folder: `src -d out` turns src/a.js into out/a.js
    #[arg(short = 'd', long, value_name = "DIR", group = "destination")]
    #[arg(value_hint = ValueHint::DirPath)]
    pub out_dir: Option<PathBuf>,

    /// Rewrite the files in place
    #[arg(long, group = "destination")]
    pub write: bool,

    /// Write source maps, beside each output or inside it
    #[arg(short, long, value_name = "WHERE", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "external")]
    pub source_maps: Option<MapPlace>,

    /// Keep running, and build files again when they change
    #[arg(short, long, conflicts_with = "write")]
    pub watch: bool,

    /// With --out-dir, also copy the files that are not code
    #[arg(short = 'D', long)]
    pub copy_files: bool,

    /// Leave out files and folders that match these comma-separated globs
    #[arg(long, value_name = "GLOBS")]
    pub ignore: Vec<String>,

    /// The extensions that count as code in a folder
    #[arg(short = 'x', long, value_name = "LIST", value_delimiter = ',')]
    #[arg(default_value = ".js,.mjs,.cjs,.jsx,.ts,.mts,.cts,.tsx")]
    pub extensions: Vec<String>,

    /// The name of standard input; its extension picks JavaScript or TypeScript
    #[arg(short, long, value_name = "NAME")]
    pub filename: Option<PathBuf>,

    /// Which functions may change
    #[arg(long, default_value = "all")]
    pub mode: Mode,

    /// After looping, lower the file's syntax to this version
    #[arg(long, ignore_case = true)]
    pub target: Option<Target>,

    /// Write no code; list each self-recursive function, looped or not and why
    #[arg(long)]
    pub explain: bool,

    /// How to report: json is for --explain, and github puts errors on the lines of a pull request
    #[arg(long, default_value = "text")]
    pub format: Format,

    /// Print no summary, progress or warnings
    #[arg(short, long)]
    pub quiet: bool,

    /// Print a completion script for this shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<Shell>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum MapPlace {
    #[value(alias = "true")]
    External,
    Inline,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Mode {
    All,
    Annotated,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Target {
    Es5,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Github,
}

impl Args {
    /// Exits with status 2 on wrong usage.
    pub fn from_command_line() -> Self {
        let mut args = Self::parse_from(join_map_place(env::args_os()));
        if args.paths.is_empty() && args.completions.is_none() {
            if io::stdin().is_terminal() {
                let message = "name a file or a folder, or pipe code to standard input";
                Self::command().error(ErrorKind::MissingRequiredArgument, message).exit();
            }
            args.paths.push("-".into());
        }
        args.out_file.take_if(|path| is_standard_stream(path) || path == "/dev/stdout");
        if let Some(message) = args.conflict() {
            Self::command().error(ErrorKind::ArgumentConflict, message).exit();
        }
        args
    }

    fn conflict(&self) -> Option<&'static str> {
        let stdin = self.paths.iter().any(|path| is_standard_stream(path));
        Some(if stdin && self.write {
            "--write needs files, and cannot rewrite standard input"
        } else if stdin && self.watch {
            "--watch needs files, and cannot watch standard input"
        } else if stdin && self.out_dir.is_some() && self.filename.is_none() {
            "--out-dir needs --filename to name the output of standard input"
        } else if !stdin && self.filename.is_some() {
            "--filename names standard input, which is not among the inputs"
        } else if self.watch && self.prints_code() {
            "--watch needs --out-dir, --out-file or --explain"
        } else if self.format == Format::Json && !self.explain {
            "--format json needs --explain"
        } else if self.copy_files && self.out_dir.is_none() {
            "--copy-files needs --out-dir"
        } else {
            return None;
        })
    }

    /// Code goes to standard output.
    pub fn prints_code(&self) -> bool {
        !self.explain && !self.write && self.out_file.is_none() && self.out_dir.is_none()
    }

    fn ends_after_one_file(&self) -> bool {
        !self.watch && self.paths.len() <= 1 && !self.paths.iter().any(|path| path.is_dir())
    }

    pub fn options(&self, filename: &str) -> tailloop::Options {
        let mode = match self.mode {
            Mode::All => tailloop::Mode::All,
            Mode::Annotated => tailloop::Mode::Annotated,
        };
        let options = tailloop::Options::default().filename(filename).mode(mode);
        let tuning = Tuning {
            leaks_tree: self.ends_after_one_file(),
            detail: Detail::Loops,
            ..Tuning::default()
        };
        tuning.of(options.source_map(self.source_maps.is_some()))
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "tailloop", &mut script);
    script
}

/// Reads `-s inline` as Babel and swc do, while `-s src` still names a folder.
fn join_map_place(words: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let mut words = words.peekable();
    std::iter::from_fn(move || {
        let mut word = words.next()?;
        if (word == "-s" || word == "--source-maps")
            && let Some(place) = words.next_if(|next| next == "inline" || next == "true")
        {
            word.extend(["=".into(), place]);
        }
        Some(word)
    })
}
