//! Tells what kind of file is being checked.

use std::path::Path;
use tilewright_level::tiled::Map;
use tilewright_pixel::fields::Document;
use tilewright_pixel::{ImageFile, Source};
use tilewright_text::Script;

/// A kind of file, as far as its name tells.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Toml,
    Picture,
    Tiled,
    Prefab,
    Script,
}

const ENDINGS: &[(&str, Kind)] = &[
    ("toml", Kind::Toml),
    ("tmx", Kind::Tiled),
    ("tmj", Kind::Tiled),
    ("script", Kind::Script),
    ("room", Kind::Prefab),
    ("turtle", Kind::Prefab),
];

impl Kind {
    pub(super) fn by_ending(path: &Path) -> Option<Self> {
        if ImageFile::is_name(path) {
            return Some(Self::Picture);
        }
        let ending = path.extension()?;
        ENDINGS
            .iter()
            .find(|(known, _)| ending.eq_ignore_ascii_case(known))
            .map(|&(_, kind)| kind)
    }

    /// For a file whose name tells nothing.
    pub(super) fn by_content(bytes: &[u8], path: &Path) -> Self {
        match Source::decode(path, bytes) {
            Err(_) => Self::Picture,
            Ok(source) if Script::recognizes(&source) => Self::Script,
            Ok(source) if Map::recognizes(&source) => Self::Tiled,
            // A room whose rows all start with a wall is TOML too: nothing but comments.
            Ok(source)
                if Document::parse(&source)
                    .is_ok_and(|toml| toml.root().fields().next().is_some()) =>
            {
                Self::Toml
            }
            Ok(_) => Self::Prefab,
        }
    }
}
