//! The hosts of a native program, and its standard streams.

mod cells;
mod stop_signal;
pub(crate) mod storage;
mod terminal;
mod terminal_input;
mod terminal_reader;
mod window;
mod window_screen;

use crate::runner::Runner;
use crate::{Game, Host, Options, Report};
use clap::{Args, FromArgMatches};
use std::io::Write;
use std::path::Path;
use stop_signal::StopSignal;
use tilewright_pixel::{Files, Result, Source};

pub(crate) fn standard_options(title: &str) -> Result<Options> {
    let matches = Options::augment_args(clap::Command::new("game"))
        .about(title.to_owned())
        .get_matches();
    Ok(Options::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()))
}

pub(crate) fn print(report: Report) -> std::io::Result<()> {
    match report {
        Report::Hash(hash) => writeln!(std::io::stdout(), "{hash}"),
        Report::Warning(warning) => writeln!(std::io::stderr(), "warning: {warning}"),
        Report::Error(error) => writeln!(std::io::stderr(), "error: {error}"),
        Report::Note(notice) => writeln!(std::io::stderr(), "note: {notice}"),
    }
}

pub(crate) fn read(path: &Path) -> Result<Source> {
    Files::disk().text(path)
}

pub(crate) fn run<G: Game>(mut runner: Runner<G>) -> Result {
    let outcome = match runner.options.chosen_host() {
        Host::Window => window::run(&mut runner),
        Host::Terminal => terminal::run(&mut runner),
        Host::Headless => run_headless(&mut runner),
    };
    runner.finish(outcome)
}

fn run_headless<G: Game>(runner: &mut Runner<G>) -> Result {
    while !runner.is_over() {
        runner.step()?;
    }
    Ok(())
}
