//! Runs the real binary, in a folder of its own.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

/// Only a guard against hanging: no test depends on being quick.
const PATIENCE: Duration = Duration::from_secs(60);

#[track_caller]
pub fn wait_until<T>(what: impl Fn() -> String, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {}", what());
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A working folder that is also the data folder, with a copy of `tests/data` in it.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data"))
            .unwrap()
            .flatten()
        {
            fs::copy(entry.path(), folder.path(entry.file_name())).unwrap();
        }
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("GRIDLOCK_HOME", self.0.path())
            .env("GRIDLOCK", env!("CARGO_BIN_EXE_gridlock"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").stdin(Stdio::null());
        command
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_gridlock"));
        command.args(args.split_whitespace());
        command
    }

    pub fn start(&self, args: &str) -> Running {
        Running::new(self.command(args))
    }

    pub fn run(&self, args: &str) -> Output {
        self.start(args).finish()
    }

    /// What `check` says of `file` with each mistake: its name, some text, and what replaces that.
    pub fn messages_for(&self, file: &str, mistakes: &[(&str, &str, &str)]) -> String {
        let sound = self.read(file);
        let messages = mistakes.iter().map(|&(name, right, wrong)| {
            assert!(sound.contains(right), "{name}");
            let output = self.write("x.ron", sound.replacen(right, wrong, 1)).run("check x.ron");
            let is_warning =
                ["unreachable", "unwinnable", "leaders_place", "not_joined_yet"].contains(&name);
            assert_eq!(output.status, Some(if is_warning { 0 } else { 2 }), "{name}");
            let message = output.err.replace("error: 1 of 1 file cannot be played\n", "");
            format!("--- {name}\n{message}")
        });
        messages.collect()
    }

    /// Runs a shell script, in which `$GRIDLOCK` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Output {
        let mut command = self.program("sh");
        command.args(["-c", script]);
        Running::new(command).finish()
    }
}

/// A process that is killed when this is dropped.
pub struct Running {
    pub child: Child,
    logs: tempfile::TempDir,
}

impl Running {
    pub fn new(mut command: Command) -> Self {
        let logs = tempfile::tempdir().unwrap();
        let log = |name| fs::File::create(logs.path().join(name)).unwrap();
        let child = command.stdout(log("out")).stderr(log("err")).spawn();
        Self {
            child: child.unwrap_or_else(|error| {
                panic!("cannot start {:?}: {error}", command.get_program())
            }),
            logs,
        }
    }

    pub fn out(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.logs.path().join("out")).unwrap()).into()
    }

    pub fn err(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.logs.path().join("err")).unwrap()).into()
    }

    /// The rest of the first whole line on standard error that starts with `prefix`.
    #[track_caller]
    pub fn told(&self, prefix: &str) -> String {
        let find = || {
            self.err()
                .split_inclusive('\n')
                .find_map(|line| Some(line.strip_prefix(prefix)?.strip_suffix('\n')?.to_owned()))
        };
        wait_until(|| format!("`{prefix}` in:\n{}", self.err()), find)
    }

    #[track_caller]
    pub fn finish(mut self) -> Output {
        let log = self.logs.path().join("err");
        let status = wait_until(
            || format!("an exit after:\n{:?}", fs::read_to_string(&log)),
            || self.child.try_wait().unwrap(),
        );
        Output { status: status.code(), out: self.out(), err: self.err() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Output {
    /// Standard output, after a success.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Vec<serde_json::Value> {
        self.ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Asserts a refusal of bad input, whose message has all the `parts`.
    #[track_caller]
    pub fn refused(self, parts: &[&str]) {
        assert_eq!(self.status, Some(2), "{}", self.err);
        super::assert_contains(&self.err, parts);
    }
}
