//! Progress on standard error: a bar on a terminal, and a plain line now and then in a log.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{
    HumanBytes, HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle,
};

/// The first line of a log comes this soon. The gaps then double, so a night's log stays short.
const FIRST_LINE: Duration = Duration::from_secs(1);
const LONGEST_GAP: Duration = Duration::from_secs(60);

pub struct Progress {
    /// What is being done, such as "mining".
    stage: &'static str,
    /// Counts bytes of input, since only their total is known beforehand.
    bar: ProgressBar,
    sentences: AtomicU64,
    /// When the next plain line is due, if plain lines are wanted.
    next_line: Option<Mutex<Duration>>,
}

impl Progress {
    pub fn new(stage: &'static str, bytes: Option<u64>, is_shown: bool) -> Progress {
        let draws = is_shown && io::stderr().is_terminal();
        let target =
            if draws { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
        let template = if bytes.is_some() { "{bar:24} {wide_msg}" } else { "{spinner} {wide_msg}" };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Progress {
            stage,
            bar: ProgressBar::with_draw_target(bytes, target).with_style(style),
            sentences: AtomicU64::new(0),
            next_line: (is_shown && !draws).then(|| Mutex::new(FIRST_LINE)),
        }
    }

    pub fn add_bytes(&self, bytes: u64) {
        self.bar.inc(bytes);
    }

    pub fn add_sentences(&self, sentences: u64) {
        self.sentences.fetch_add(sentences, Ordering::Relaxed);
        if let Some(Ok(mut due)) = self.next_line.as_ref().map(Mutex::try_lock) {
            let now = self.bar.elapsed();
            if now >= *due {
                *due = now + now.min(LONGEST_GAP);
                // Progress that nobody reads is no reason to stop.
                let _ = writeln!(io::stderr(), "{}: {}", self.stage, self.status());
            }
        } else if !self.bar.is_hidden() {
            self.bar.set_message(self.status());
        }
    }

    fn status(&self) -> String {
        let sentences = self.sentences.load(Ordering::Relaxed);
        let rate = HumanCount((sentences as f64 / self.bar.elapsed().as_secs_f64()) as u64);
        let read = format!("{} sentences, {rate} a second", HumanCount(sentences));
        match self.bar.length() {
            Some(length) => {
                let percent = (100 * self.bar.position() / length.max(1)).min(100);
                format!("{percent}%, {read}, {} left", HumanDuration(self.bar.eta()))
            }
            None => format!("{}, {read}", HumanBytes(self.bar.position())),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
