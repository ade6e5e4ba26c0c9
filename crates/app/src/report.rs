use tilewright_pixel::{Error, Hash, Warning};

/// Something that a running app has to say.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Report {
    /// Something odd in the assets.
    Warning(Warning),
    /// A change of plan, such as drawing on the CPU for want of a GPU.
    Note(String),
    /// Why files that were saved could not be reloaded. The game goes on with the old ones.
    Error(Error),
    /// The hash of a frame, which the options asked for.
    Hash(Hash),
}

impl Report {
    /// Prints it as [`App::run`](crate::App::run) does: a hash to standard output and the rest to
    /// standard error, or in a browser to the console.
    pub fn print(self) -> std::io::Result<()> {
        crate::hosts::print(self)
    }
}
