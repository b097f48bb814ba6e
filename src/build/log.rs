//! Fills in the report of a build as it runs, and passes its messages on.

use std::fmt::Display;
use std::time::Instant;

use framewright_pipeline::Mined;

use super::report::{CorpusReport, Message, Report};

pub type Listener = dyn Fn(&Message) + Send + Sync;

pub struct Log<'l> {
    pub report: Report,
    listener: Option<&'l Listener>,
    start: Instant,
    lap: Instant,
}

impl<'l> Log<'l> {
    pub fn new(listener: Option<&'l Listener>) -> Log<'l> {
        let now = Instant::now();
        Log { report: Report::default(), listener, start: now, lap: now }
    }

    pub fn say(&mut self, message: Message) {
        if let Some(listener) = self.listener {
            listener(&message);
        }
        self.report.messages.push(message);
    }

    pub fn warn(&mut self, text: impl Display) {
        self.say(Message::Warning(text.to_string()));
    }

    pub fn note(&mut self, text: impl Display) {
        self.say(Message::Note(text.to_string()));
    }

    pub fn sum_up(&mut self, text: impl Display) {
        self.say(Message::Summary(text.to_string()));
    }

    /// Notes that a stage has ended.
    pub fn lap(&mut self, stage: &'static str) {
        let began = std::mem::replace(&mut self.lap, Instant::now());
        self.set_seconds(stage, began.elapsed().as_secs_f64());
    }

    /// Notes the stages of mining, which have just ended, and what they found.
    pub fn mined(&mut self, mined: &Mined) {
        self.lap = Instant::now();
        for &(stage, seconds) in &mined.seconds {
            self.set_seconds(stage, seconds);
        }
        self.report.corpus = Some(CorpusReport::of(mined));
    }

    pub fn finish(mut self) -> Report {
        self.set_seconds("total", self.start.elapsed().as_secs_f64());
        self.report
    }

    fn set_seconds(&mut self, stage: &'static str, seconds: f64) {
        match self.report.seconds.iter_mut().find(|(own, _)| *own == stage) {
            Some((_, own)) => *own = seconds,
            None => self.report.seconds.push((stage, seconds)),
        }
    }
}
