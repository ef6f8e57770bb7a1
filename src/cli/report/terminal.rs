//! Standard output, standard error and the progress bar.

use std::{
    io::{self, IsTerminal, Write},
    process,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{status::Status, wording::printable};

pub const BAD: Style = AnsiColor::BrightRed.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();

/// A run that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
static CLOSED: AtomicBool = AtomicBool::new(false);

pub fn error(message: &str) -> String {
    format!("{BAD}error{BAD:#}: {}\n", printable(message))
}

pub fn warning(message: &str) -> String {
    format!("{NOTABLE}warning{NOTABLE:#}: {}\n", printable(message))
}

/// Writes bytes to standard output as they are. A closed pipe is no error; any other ends the process.
pub fn print(bytes: &[u8]) {
    let mut stdout = io::stdout();
    match above_bar(|| stdout.write_all(bytes).and_then(|()| stdout.flush())) {
        Ok(()) => {}
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
            CLOSED.store(true, Ordering::Relaxed)
        }
        Err(cause) => {
            clear_bar();
            eprint(&error(&format!("cannot write standard output: {cause}")));
            process::exit(Status::FileFailed as i32);
        }
    }
}

/// No one reads standard output any more.
pub fn is_closed() -> bool {
    CLOSED.load(Ordering::Relaxed)
}

/// Writes text to standard output, with its colours where they are wanted.
pub fn print_styled(text: &str) {
    print(styled_for(AutoStream::auto(io::stdout()).current_choice(), text).as_bytes());
}

/// Writes text to standard error, with its colours where they are wanted.
pub fn eprint(text: &str) {
    let text = styled_for(anstream::stderr().current_choice(), text);
    // With standard error gone there is no one to tell, and the files still get built.
    let _ = above_bar(|| io::stderr().write_all(text.as_bytes()));
}

/// Writes a line to standard error, unless `quiet`.
pub fn news(line: &str, quiet: bool) {
    if !quiet {
        eprint(&format!("{}\n", printable(line)));
    }
}

fn styled_for(choice: ColorChoice, text: &str) -> String {
    match choice {
        ColorChoice::AlwaysAnsi => text.into(),
        _ => anstream::adapter::strip_str(text).to_string(),
    }
}

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

fn clear_bar() {
    if let Some(bar) = bar().take() {
        bar.finish_and_clear();
    }
}

fn above_bar<T>(write: impl FnOnce() -> T) -> T {
    match &*bar() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Shows a bar while it lives, on a long run in a terminal.
pub struct Progress {
    started: Option<Instant>,
}

impl Progress {
    pub fn new(total: usize, quiet: bool) -> Self {
        let wanted = total > 1 && !quiet && io::stderr().is_terminal();
        if wanted {
            let style = ProgressStyle::with_template("{bar:40} {pos}/{len} files");
            let hidden =
                ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
            *bar() = Some(hidden.with_style(style.expect("the template is valid")));
        }
        Self { started: wanted.then(Instant::now) }
    }

    pub fn advance(&self) {
        let Some(started) = self.started else { return };
        if let Some(bar) = &*bar() {
            if bar.is_hidden() && started.elapsed() > PATIENCE {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(1);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        clear_bar();
    }
}
