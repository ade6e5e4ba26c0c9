use crate::moment::Moment;
use crate::output::{self, Outcome};
use std::path::PathBuf;
use tilewright::printable;

#[derive(clap::Args)]
pub struct Arguments {
    /// PNGs, or anything that `render` takes
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    moment: Moment,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let mut is_sound = true;
        let printed = self.files.iter().try_for_each(|file| {
            match self
                .moment
                .open(file)
                .and_then(|scene| scene.poster().hash())
            {
                Ok(hash) => output::print(format_args!(
                    "{hash}  {}",
                    printable(&file.to_string_lossy())
                )),
                Err(error) => {
                    output::show_error(&error.in_file(file));
                    is_sound = false;
                    Ok(())
                }
            }
        });
        output::verdict(is_sound, printed)
    }
}
