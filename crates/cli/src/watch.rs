//! Running a command again whenever a file that it read is saved.

use crate::input;
use crate::output::{self, Failure, Outcome};
use std::time::Duration;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Goes on until the program is interrupted. Bad input is shown, and the next save is awaited.
pub fn repeat(mut command: impl FnMut() -> Outcome) -> Outcome {
    loop {
        match command() {
            Err(Failure::Input(error)) => output::show_error(&error),
            outcome => outcome?,
        }
        while !input::files().have_changed() {
            std::thread::sleep(BETWEEN_LOOKS);
        }
    }
}
