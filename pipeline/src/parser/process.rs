//! Runs one process so that it can neither block the caller nor outlive the run.
//!
//! Each pipe has its own thread, so a full one blocks nothing else. On Unix the process joins the
//! group of a watchdog shell, which kills the group when a pipe from us closes. The kernel closes
//! that pipe however we end, so no signal handler is needed.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, Builder};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};

use crate::threads::lock;

/// How long any wait lasts before it looks for a stop: too short for a person to notice.
pub const TICK: Duration = Duration::from_millis(20);
/// How long after an exit the output may still come, if a grandchild holds the pipe open.
const LAST_WORDS: Duration = Duration::from_millis(500);
/// Enough of standard error for the last frames of a Python traceback.
const STDERR_BYTES: usize = 2000;
/// The capacity of a pipe on Linux, and so the most that one read gives.
const CHUNK_BYTES: usize = 64 << 10;
/// Chunks read ahead. This bounds the memory that a program can fill while nobody listens.
const CHUNKS_AHEAD: usize = 16;

/// The pipe whose closing sets a watchdog off.
type Lifeline = Mutex<Option<ChildStdin>>;

/// The processes of one pool.
#[derive(Default)]
pub struct Processes {
    stopped: AtomicBool,
    lifelines: Mutex<Vec<Weak<Lifeline>>>,
}

impl Processes {
    pub fn start(&self, mut command: Command) -> io::Result<Process> {
        let group = Group::around(&mut command)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let process = Process::attach(command.spawn()?, group)?;
        let mut lifelines = lock(&self.lifelines);
        lifelines.retain(|lifeline| lifeline.strong_count() > 0);
        lifelines.push(Arc::downgrade(&process.group.lifeline));
        Ok(process)
    }

    pub fn stop(&self) {
        self.stopped.store(true, Ordering::SeqCst);
        for lifeline in lock(&self.lifelines).iter().filter_map(Weak::upgrade) {
            lock(&lifeline).take();
        }
    }

    pub fn stopped(&self) -> bool {
        self.stopped.load(Ordering::SeqCst)
    }
}

/// A process group, which is killed on drop.
#[derive(Default)]
struct Group {
    watchdog: Option<Child>,
    lifeline: Arc<Lifeline>,
}

impl Group {
    #[cfg(unix)]
    fn around(command: &mut Command) -> io::Result<Group> {
        use std::os::unix::process::CommandExt;
        // The trap keeps it on guard when a script or a scheduler signals the whole group.
        const WATCHDOG: &str = "trap '' HUP INT QUIT TERM TSTP TTIN TTOU; read _; kill -s KILL 0";
        let mut watchdog = Command::new(super::command::SHELL)
            .args(["-c", WATCHDOG])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(watchdog.id().cast_signed());
        let lifeline = Arc::new(Mutex::new(watchdog.stdin.take()));
        Ok(Group { watchdog: Some(watchdog), lifeline })
    }

    #[cfg(not(unix))]
    fn around(_: &mut Command) -> io::Result<Group> {
        Ok(Group::default())
    }

    fn kill(&mut self) {
        lock(&self.lifeline).take();
        if let Some(mut watchdog) = self.watchdog.take() {
            let _ = watchdog.wait();
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}

pub enum Event {
    Output(Vec<u8>),
    Silence,
    /// There will be no more output.
    End,
}

/// How a process ended.
pub struct Ending {
    /// `None` if it had to be killed.
    pub status: Option<ExitStatus>,
    pub stderr: String,
}

impl Ending {
    pub fn is_clean(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }

    pub fn describe(&self) -> String {
        self.status
            .map_or("it stopped answering".into(), |status| format!("it ended with {status}"))
    }
}

pub struct Process {
    child: Child,
    group: Group,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    stderr: Receiver<Vec<u8>>,
    exited: Option<Instant>,
}

impl Process {
    fn attach(mut child: Child, group: Group) -> io::Result<Process> {
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (input, to_write) = unbounded::<Vec<u8>>();
        let (chunks, output) = bounded(CHUNKS_AHEAD);
        let (last_bytes, stderr) = bounded(1);
        let process = Process { child, group, input: Some(input), output, stderr, exited: None };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(ErrorKind::BrokenPipe.into());
        };
        // The threads end with their pipes. A failed write shows as a missing answer.
        Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(&text)))?;
        Builder::new().spawn(move || drain(stdout, |chunk| chunks.send(chunk.to_vec()).is_ok()))?;
        Builder::new().spawn(move || {
            let mut tail = Vec::new();
            drain(stderr, |chunk| {
                tail.extend_from_slice(chunk);
                tail.drain(..tail.len().saturating_sub(STDERR_BYTES));
                true
            });
            last_bytes.send(tail)
        })?;
        Ok(process)
    }

    pub fn send(&self, text: Vec<u8>) {
        if let Some(input) = &self.input {
            let _ = input.send(text);
        }
    }

    /// Closes the input, once all that was sent is written.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn is_open(&self) -> bool {
        self.input.is_some()
    }

    /// Waits for at most a [`TICK`].
    pub fn listen(&mut self) -> Event {
        match self.output.recv_timeout(TICK) {
            Ok(chunk) => Event::Output(chunk),
            Err(RecvTimeoutError::Disconnected) => Event::End,
            Err(RecvTimeoutError::Timeout) => {
                if self.exited.is_none() && self.status().is_some() {
                    self.exited = Some(Instant::now());
                }
                let over = self.exited.is_some_and(|exited| exited.elapsed() > LAST_WORDS);
                if over { Event::End } else { Event::Silence }
            }
        }
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Gives the process a moment to exit by itself, and then kills what is left of its group.
    pub fn finish(mut self) -> Ending {
        self.close_input();
        let start = Instant::now();
        while self.status().is_none() && start.elapsed() < LAST_WORDS {
            thread::sleep(Duration::from_millis(1));
        }
        self.kill()
    }

    pub fn kill(mut self) -> Ending {
        let (status, stderr) = (self.status(), self.stderr.clone());
        drop(self);
        let tail = stderr.recv_timeout(LAST_WORDS).unwrap_or_default();
        Ending { status, stderr: String::from_utf8_lossy(&tail).trim().to_owned() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group.kill();
        // It may have left the group, or there may be none.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Hands on what a pipe gives, until it ends or `take` refuses.
fn drain(mut pipe: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut chunk = vec![0; CHUNK_BYTES];
    loop {
        match pipe.read(&mut chunk) {
            Ok(length) if length > 0 && take(&chunk[..length]) => {}
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
