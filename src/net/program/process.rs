//! A child process that exchanges lines, and cannot hold up or outlive whoever started it.
//!
//! Each pipe has a thread of its own, so that every wait here is on a channel, and has a limit.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, BufWriter, PipeReader, PipeWriter, Read, Write},
    process::{Command, ExitStatus},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, RecvTimeoutError, SendTimeoutError, Sender, bounded};
use shared_child::SharedChild;
use tungstenite::Utf8Bytes;

use super::Fault;

/// The lines that may wait in each direction, beyond those in the pipe.
const BACKLOG: usize = 16;
/// The longest that a process gets to exit by itself.
const GRACE: Duration = Duration::from_secs(1);

/// By process id.
type Running = BTreeMap<u32, Arc<SharedChild>>;

fn running() -> MutexGuard<'static, Running> {
    static RUNNING: Mutex<Running> = Mutex::new(Running::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every program, and ends this process with that status.
pub fn kill_all_and_exit(status: i32) -> ! {
    // While this is held, no program starts, and none is seen to have ended and so forfeited.
    let running = running();
    running.values().for_each(|child| kill(child));
    std::process::exit(status)
}

pub struct Process {
    child: Arc<SharedChild>,
    time_limit: Duration,
    /// `None` once it has been closed.
    input: Option<Sender<Utf8Bytes>>,
    output: Receiver<Result<Vec<u8>, Fault>>,
    /// Gives the status once, and is disconnected from then on.
    exit: Receiver<ExitStatus>,
}

impl Process {
    /// Its standard error is ours.
    pub fn start(mut command: Command, time_limit: Duration, max_line: usize) -> io::Result<Self> {
        let (stdin, input) = io::pipe()?;
        let (output, stdout) = io::pipe()?;
        command.stdin(stdin).stdout(stdout);
        // In a group of its own, its children can be found, and Ctrl-C lets it finish its match.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let (to_writer, lines_to_write) = bounded(BACKLOG);
        let (from_reader, lines_read) = bounded(BACKLOG);
        thread::Builder::new().spawn(move || write_lines(input, &lines_to_write))?;
        thread::Builder::new().spawn(move || read_lines(output, max_line, &from_reader))?;
        let (child, exit) = spawn_watched(command)?;
        Ok(Self { child, time_limit, input: Some(to_writer), output: lines_read, exit })
    }

    pub fn time_limit(&self) -> Duration {
        self.time_limit
    }

    /// A process that has closed its input is not at fault for that: its output will tell.
    pub fn send(&self, line: Utf8Bytes) -> Result<(), Fault> {
        match self.input.as_ref().map(|input| input.send_timeout(line, self.time_limit)) {
            Some(Err(SendTimeoutError::Timeout(_))) => Err(Fault::NotReading),
            _ => Ok(()),
        }
    }

    pub fn receive(&self, deadline: Instant) -> Result<Vec<u8>, Fault> {
        match self.output.recv_deadline(deadline) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => Err(Fault::TooSlow(self.time_limit)),
            Err(RecvTimeoutError::Disconnected) => {
                Err(self.exit.recv_timeout(GRACE).map_or(Fault::ClosedOutput, Fault::Exited))
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        if self.exit.recv_timeout(GRACE.min(self.time_limit)) == Err(RecvTimeoutError::Timeout) {
            kill(&self.child);
            let _ = self.exit.recv_timeout(GRACE);
        }
    }
}

/// Starts a child whose own children end with it, and gives the channel that tells when it has.
fn spawn_watched(mut command: Command) -> io::Result<(Arc<SharedChild>, Receiver<ExitStatus>)> {
    let mut all = running();
    let child = Arc::new(SharedChild::spawn(&mut command)?);
    let (watched, (tell, exit)) = (Arc::clone(&child), bounded(1));
    let watch = move || {
        let status = watched.wait();
        kill(&watched);
        running().remove(&watched.id());
        if let Ok(status) = status {
            let _ = tell.send(status);
        }
    };
    thread::Builder::new().spawn(watch).inspect_err(|_| kill(&child))?;
    all.insert(child.id(), Arc::clone(&child));
    Ok((child, exit))
}

/// Kills whatever is left of a child and, on Unix, of its group.
fn kill(child: &SharedChild) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(child.id().cast_signed()) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    let _ = child.kill();
}

fn write_lines(pipe: PipeWriter, lines: &Receiver<Utf8Bytes>) -> io::Result<()> {
    let mut pipe = BufWriter::new(pipe);
    for line in lines {
        writeln!(pipe, "{line}")?;
        pipe.flush()?;
    }
    Ok(())
}

fn read_lines(pipe: PipeReader, max_line: usize, lines: &Sender<Result<Vec<u8>, Fault>>) {
    let mut pipe = BufReader::new(pipe);
    loop {
        let mut line = Vec::new();
        let heard = match pipe.by_ref().take(max_line as u64 + 1).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => return,
            Ok(length) if length > max_line => Err(Fault::TooLarge(max_line)),
            Ok(_) => Ok(line),
        };
        if lines.send(heard).is_err() {
            return;
        }
    }
}
