//! The scripts of `completions`, with Tab pressed in real shells.

#![cfg(unix)]

mod support;

use std::path::Path;
use std::process::Command;
use support::Desk;
use tilewright_rig::{process, wait};

/// What is typed, and what Tab adds.
const CASES: &[(&str, &str)] = &[
    ("tilewright dung", "eon"),
    ("tilewright tileset inf", "er"),
    ("tilewright play sol", "itaire"),
    ("tilewright render vil", "lage.toml"),
    ("tilewright render a --back", "end"),
    ("tilewright render a --backend g", "pu"),
    ("tilewright go a --format sen", "sei"),
    ("tilewright tileset template --layout rpg", "maker"),
    // The file beside it does not count.
    ("tilewright dungeon --rooms cav", "es"),
];

/// A tmux server with a socket of its own.
struct Terminal(Desk);

impl Terminal {
    fn tmux(&self) -> Command {
        let programs = Path::new(env!("CARGO_BIN_EXE_tilewright"))
            .parent()
            .unwrap();
        let mut tmux = Command::new("tmux");
        tmux.current_dir(self.0.path(""))
            .env_clear()
            .env("HOME", self.0.path(""))
            .env("PATH", format!("{}:{}", programs.display(), env!("PATH")))
            .args(["-u", "-f", "/dev/null", "-S", "socket"]);
        tmux
    }

    fn keys(&self, keys: &[&str]) {
        process::output(self.tmux().arg("send-keys").args(keys));
    }

    fn expect(&self, words: &str) {
        let screen = || process::output(self.tmux().args(["capture-pane", "-p", "-J"]));
        wait::until(words, screen, |screen| screen.contains(words));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.tmux().arg("kill-server").output();
    }
}

fn completes(shell: &str, setup: &str) {
    let terminal = Terminal(Desk::new());
    for file in ["village.toml", "caves/a.room", "cavern.txt"] {
        terminal.0.write(file, "");
    }
    process::output(terminal.tmux().args(["new-session", "-d", "-x200", shell]));
    terminal.keys(&[setup, "Enter", "echo is' 'ready", "Enter"]);
    terminal.expect("is ready");
    for (typed, added) in CASES {
        terminal.keys(&[typed, "Tab"]);
        terminal.expect(&format!("{typed}{added}"));
        terminal.keys(&["C-u"]);
    }
}

#[test]
#[ignore = "needs bash and tmux"]
fn bash_completes_commands_flags_values_and_paths() {
    completes("bash --norc", "source <(tilewright completions bash)");
}

#[test]
#[ignore = "needs zsh and tmux"]
fn zsh_completes_commands_flags_values_and_paths() {
    let setup = "autoload -U compinit && compinit -u && source <(tilewright completions zsh)";
    completes("zsh -f", setup);
}

#[test]
#[ignore = "needs fish and tmux"]
fn fish_completes_commands_flags_values_and_paths() {
    // A suggestion would look like a completion.
    let setup = "set fish_autosuggestion_enabled 0; tilewright completions fish | source";
    completes("fish --no-config", setup);
}
