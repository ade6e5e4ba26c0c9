//! All that the page shows of a work.

use crate::paint::{Painting, Steps, paint};
use crate::work::Work;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use std::path::Path;
use tilewright::check::Severity;
use tilewright::{Error, Result, Warnings, printable};

#[derive(Serialize)]
pub(crate) struct Outcome {
    /// The name to download the text under.
    file: &'static str,
    /// There is none after an error.
    picture: Option<Picture>,
    /// The error comes first.
    findings: Vec<Finding>,
}

#[derive(Serialize)]
struct Picture {
    /// The PNG, as a `data:` address.
    png: String,
    width: u32,
    height: u32,
    hash: String,
    command: String,
    steps: Option<Steps>,
    words: String,
}

#[derive(Serialize)]
struct Finding {
    severity: String,
    message: String,
    /// There is none if it is about the whole text, or another file.
    place: Option<Place>,
}

#[derive(Serialize)]
struct Place {
    line: usize,
    column: usize,
}

impl Outcome {
    pub(crate) fn of(work: &Work) -> Self {
        let mut warnings = Warnings::default();
        let picture = paint(work, &mut warnings).and_then(Picture::new);
        let error = picture.as_ref().err().map(|error| (Severity::Error, error));
        let warnings = warnings.iter().flat_map(|warning| warning.listed());
        let findings = (error.into_iter())
            .chain(warnings.map(|warning| (Severity::Warning, warning)))
            .map(|(severity, what)| Finding::new(severity, what, work.path().as_ref()))
            .collect();
        Self {
            file: work.file(),
            picture: picture.ok(),
            findings,
        }
    }
}

impl Picture {
    fn new(painting: Painting) -> Result<Self> {
        let (image, size) = (&painting.image, painting.image.size());
        let png = BASE64_STANDARD.encode(image.to_png()?);
        Ok(Self {
            png: format!("data:image/png;base64,{png}"),
            width: size.width,
            height: size.height,
            hash: image.hash().to_string(),
            command: painting.command + " -o picture.png",
            steps: painting.steps,
            words: painting.words,
        })
    }
}

impl Finding {
    fn new(severity: Severity, what: &Error, text: &Path) -> Self {
        let is_in_text = what.file().is_none_or(|file| file == text);
        let place = what.place().filter(|_| is_in_text);
        Self {
            severity: severity.to_string(),
            message: match is_in_text {
                true => printable(what.message()).into_owned(),
                false => what.to_string(),
            },
            place: place.map(|place| Place {
                line: place.line,
                column: place.column,
            }),
        }
    }
}
