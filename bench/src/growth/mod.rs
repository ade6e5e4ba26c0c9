//! Each command on an input, and on ten times as much.

mod art;
mod go;
mod levels;
mod scenes;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tilewright::{Error, Result};

#[derive(clap::Args)]
pub struct Arguments {
    /// Run only the cases whose command or input has these words in it
    words: Option<String>,
    /// The tilewright binary
    #[arg(long, default_value = "target/release/tilewright")]
    bin: PathBuf,
    /// How many runs to take the least of
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

/// One way for the input of a command to grow.
struct Case {
    what: &'static str,
    /// How many of `what` the smaller input has: enough that starting up does not hide the work.
    count: usize,
    /// Writes an input with that many, and gives the command's arguments.
    make: fn(&Inputs, usize) -> Result<String>,
}

const fn case(
    what: &'static str,
    count: usize,
    make: fn(&Inputs, usize) -> Result<String>,
) -> Case {
    Case { what, count, make }
}

/// A scratch folder.
struct Inputs(tempfile::TempDir);

impl Inputs {
    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result {
        let path = self.0.path().join(name);
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        Ok(std::fs::write(path, bytes)?)
    }
}

fn join(count: usize, each: impl FnMut(usize) -> String) -> String {
    (0..count).map(each).collect()
}

/// The side of a square that holds `count`.
fn side(count: usize) -> usize {
    (count as f64).sqrt().ceil() as usize
}

#[derive(Clone, Copy)]
struct Cost {
    /// User and system time, on all cores.
    seconds: f64,
    megabytes: f64,
}

/// The user and system time of all children that have ended. GNU time gives only hundredths.
fn children_seconds() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).map_err(std::io::Error::from)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

/// Runs the binary under GNU time. The cases about errors end with status 1, and no other may.
fn measure(bin: &Path, case: &Case, inputs: &Inputs, arguments: &str) -> Result<Cost> {
    let before = children_seconds()?;
    let output = Command::new("time")
        .args(["-f", "%M"])
        .arg(bin)
        .args(arguments.split(' '))
        .current_dir(&inputs.0)
        .stdout(Stdio::null())
        .output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    let status = i32::from(case.what.contains("errors"));
    match said.lines().last().unwrap_or_default().parse::<f64>() {
        Ok(kilobytes) if output.status.code() == Some(status) => Ok(Cost {
            seconds: children_seconds()? - before,
            megabytes: kilobytes / 1024.0,
        }),
        _ => Err(Error::new(format!("{arguments}: {said:.600}"))),
    }
}

impl Arguments {
    pub fn run(self) -> Result {
        let bin = std::path::absolute(&self.bin)?;
        println!("| Command | Input | Seconds | Ten times | Ratio | MB | Ten times | Ratio |");
        println!("|---|---|--:|--:|--:|--:|--:|--:|");
        let cases = [scenes::CASES, art::CASES, levels::CASES, go::CASES];
        cases
            .into_iter()
            .flatten()
            .try_for_each(|case| self.compare(&bin, case))
    }

    fn compare(&self, bin: &Path, case: &Case) -> Result {
        let prepare = |count| -> Result<_> {
            let inputs = Inputs(tempfile::tempdir()?);
            let arguments = (case.make)(&inputs, count)?;
            Ok((inputs, arguments))
        };
        let small = prepare(case.count)?;
        let command = small.1.split(' ').next().unwrap_or_default();
        let label = format!("`{command}` | {} {}", case.count, case.what);
        if self
            .words
            .as_ref()
            .is_some_and(|words| !label.contains(words))
        {
            return Ok(());
        }
        let both = [small, prepare(10 * case.count)?];
        let mut least = [Cost {
            seconds: f64::MAX,
            megabytes: f64::MAX,
        }; 2];
        for _ in 0..self.rounds {
            for ((inputs, arguments), least) in both.iter().zip(&mut least) {
                let cost = measure(bin, case, inputs, arguments)?;
                least.seconds = least.seconds.min(cost.seconds);
                least.megabytes = least.megabytes.min(cost.megabytes);
            }
        }
        let [one, ten] = least;
        println!(
            "| {label} | {:.3} | {:.3} | **{:.1}** | {:.0} | {:.0} | **{:.1}** |",
            one.seconds,
            ten.seconds,
            ten.seconds / one.seconds,
            one.megabytes,
            ten.megabytes,
            ten.megabytes / one.megabytes
        );
        Ok(())
    }
}
