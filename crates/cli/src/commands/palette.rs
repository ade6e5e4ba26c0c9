use crate::input;
use crate::output::{self, Failure, Outcome, has_ending};
use crate::picture::{self, Destination};
use std::path::{Path, PathBuf};
use tilewright::{Error, Palette, Result};

#[derive(clap::Args)]
pub struct Arguments {
    /// A GIMP .gpl, a JASC .pal, a .hex list, a PNG strip or an Aseprite file
    file: PathBuf,
    /// Take the colours that a picture or a scene shows, in the order they first appear
    #[arg(long)]
    used: bool,
    /// The .gpl, .hex or .png strip to write, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The side of a swatch in a strip
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    scale: u32,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let out = &self.output;
        if out == Path::new("-") || has_ending(out, "hex") {
            output::write(out, self.palette()?.to_hex())
        } else if has_ending(out, "gpl") {
            let title = out.file_stem().unwrap_or_default().to_string_lossy();
            output::write(out, self.palette()?.to_gpl(&title))
        } else if has_ending(out, "png") {
            Destination::new(out, self.scale).write(&self.palette()?.to_strip()?)
        } else {
            Err(Failure::Usage(format!(
                "{} names no kind of palette; end it in .gpl, .hex or .png",
                out.display()
            )))
        }
    }

    fn palette(&self) -> Result<Palette> {
        if !self.used {
            return Palette::load(input::files(), &self.file);
        }
        let all = Palette::of(&picture::open(&self.file)?.image()?)
            .ok_or_else(|| Error::new("the picture has over 256 colours").in_file(&self.file))?;
        let shown = all.colors().iter().filter(|color| color.a != 0);
        Ok(shown.copied().collect())
    }
}
