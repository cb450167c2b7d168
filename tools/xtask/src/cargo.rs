//! Runs Cargo on the game.

use std::{
    env,
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

/// What it prints. Its progress and its errors go to the terminal.
pub fn run(command: &[&str], options: &[&str]) -> Result<String> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(crate::root()).args(command).arg("--locked").args(options);
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo {} has failed", command[0]);
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds the game, and gives its path.
pub fn build(options: &[&str]) -> Result<PathBuf> {
    #[derive(Deserialize)]
    struct Message {
        executable: Option<PathBuf>,
    }
    let command = ["build", "--bin", "gridlock", "--message-format", "json-render-diagnostics"];
    let messages = run(&command, options)?;
    let executable = |line| serde_json::from_str::<Message>(line).ok()?.executable;
    messages.lines().find_map(executable).context("cargo has built no program")
}
