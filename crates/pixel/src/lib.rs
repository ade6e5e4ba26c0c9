//! Points, rectangles, colours, images, palettes, character art, the hash, image files, and
//! errors with a place in a file.

mod aseprite;
mod cells;
mod color;
mod contact;
mod error;
pub mod fields;
mod files;
mod geometry;
mod gif_file;
mod hash;
mod image;
mod image_file;
mod key;
mod palette;
mod palette_file;
mod png_file;
mod png_strips;
mod random;
mod saving;
mod source;
mod strip_hash;
mod warning;
mod watch;

pub use aseprite::{Aseprite, Slice, SliceKey, Tag};
pub use cells::Cells;
pub use color::Color;
pub use contact::Contact;
pub use error::{Error, Place, Result, printable, unknown_name};
pub use files::{Files, MAX_FILE_BYTES, write_file, write_file_with};
pub use geometry::{Edge, Flip, Point, Rect, Sides, Size};
pub use gif_file::Gif;
pub use hash::Hash;
pub use image::Image;
pub use image_file::ImageFile;
pub use key::{Key, UnknownCharacter};
pub use palette::Palette;
pub use png_strips::{Census, PngStrips, Strip, StripWriter};
pub use random::Random;
pub use source::{Source, Spot};
pub use strip_hash::StripHash;
pub use warning::{Warning, Warnings};
