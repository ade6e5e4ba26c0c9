//! The standard streams, the files that stand in for them, and the exit status.

use std::fmt::Display;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use tilewright::{Error, Files, Rect, Source, Warnings, printable};

/// Why a command stopped.
pub enum Failure {
    /// Bad input, not yet shown.
    Input(Error),
    /// Bad input that was shown as it was met.
    Shown,
    /// Arguments that do not go together.
    Usage(String),
    /// Whoever read standard output has all that they want.
    ClosedPipe,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl Failure {
    /// Shows the failure, and gives the status to exit with.
    pub fn exit_code(self) -> ExitCode {
        match self {
            Self::Input(error) => {
                show_error(&error);
                ExitCode::from(1)
            }
            Self::Shown => ExitCode::from(1),
            Self::Usage(message) => {
                remark(format_args!("error: {}", printable(&message)));
                ExitCode::from(2)
            }
            Self::ClosedPipe => ExitCode::SUCCESS,
        }
    }
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
pub fn remark(line: impl Display) {
    _ = writeln!(std::io::stderr(), "{line}");
}

pub fn show_error(error: &Error) {
    remark(format_args!("error: {error}"));
}

pub fn show_warnings(warnings: &Warnings) {
    warnings
        .iter()
        .for_each(|warning| remark(format_args!("warning: {warning}")));
}

/// Writes a line to standard output.
pub fn print(line: impl Display) -> Outcome {
    print_bytes(format!("{line}\n").as_bytes())
}

fn print_bytes(bytes: &[u8]) -> Outcome {
    let mut out = std::io::stdout().lock();
    out.write_all(bytes)
        .and_then(|()| out.flush())
        .map_err(|error| match error.kind() {
            ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Error::from(error).in_file("standard output").into(),
        })
}

/// Reads the text file `path`, or for `-` standard input.
pub fn read(path: &Path) -> Result<Source, Error> {
    if path == Path::new("-") {
        Source::decode("standard input", &read_input()?)
    } else {
        Files::disk().text(path)
    }
}

pub fn read_input() -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    std::io::stdin()
        .take(tilewright::MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > tilewright::MAX_FILE_BYTES {
        return Err(Error::new(format!(
            "standard input is over the limit of {} MB",
            tilewright::MAX_FILE_BYTES >> 20
        )));
    }
    Ok(bytes)
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(ending))
}

pub fn json_rect(rect: Rect) -> serde_json::Value {
    serde_json::json!([rect.x, rect.y, rect.width, rect.height])
}

/// Writes to the file `path`, whole or not at all, or for `-` to standard output.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Outcome {
    if path == Path::new("-") {
        print_bytes(bytes.as_ref())
    } else {
        Ok(tilewright::write_file(path, bytes)?)
    }
}
