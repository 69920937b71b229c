//! The progress bar of the commands that let bots play.

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::analysis::Progress;

/// Does some work, and shows its progress if standard error is a terminal.
pub fn with_progress_bar<T>(title: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} runs")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length()
        .with_style(style)
        .with_message(title.to_owned());
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(80))
                == Err(mpsc::RecvTimeoutError::Timeout)
            {
                let (done, total) = progress.runs();
                bar.set_length(total.max(done));
                bar.set_position(done);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(progress)
    })
}
