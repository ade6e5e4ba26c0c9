use crate::{Error, Place, Result};
use std::path::{Path, PathBuf};

/// The text of a file, with its name for errors. Every line ends in a line feed alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    /// Text that errors will call `path`.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if text.starts_with('\u{FEFF}') {
            text.remove(0);
        }
        Self {
            path: path.into(),
            text,
        }
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn decode(path: impl Into<PathBuf>, bytes: &[u8]) -> Result<Self> {
        let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(path, text);
        match source
            .text
            .find(|c| c == '\0' || damaged && c == char::REPLACEMENT_CHARACTER)
        {
            Some(offset) => Err(source
                .spot(offset)
                .error("this is not UTF-8 text; save the file as UTF-8")),
            None => Ok(source),
        }
    }

    /// The file's name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The spot `offset` bytes into the text.
    pub fn spot(&self, offset: usize) -> Spot<'_> {
        Spot {
            source: self,
            offset,
        }
    }

    /// The spot where `part`, a slice of [`Source::text`], starts.
    pub fn spot_of(&self, part: &str) -> Spot<'_> {
        self.spot(
            part.as_ptr()
                .addr()
                .saturating_sub(self.text.as_ptr().addr()),
        )
    }

    /// The file that this one means by `path`. Either slash parts folders, on every system.
    pub fn beside(&self, path: &str) -> PathBuf {
        self.path
            .parent()
            .unwrap_or(Path::new(""))
            .join(path.replace('\\', "/"))
    }
}

/// For a reader that keeps its text, and so takes a copy of one that is lent.
impl From<&Source> for Source {
    fn from(source: &Source) -> Self {
        source.clone()
    }
}

/// A place in a [`Source`]. Its line and column are counted only if an error is made there.
#[derive(Clone, Copy, Debug)]
pub struct Spot<'a> {
    source: &'a Source,
    offset: usize,
}

impl<'a> Spot<'a> {
    /// The file that it lies in.
    pub fn source(self) -> &'a Source {
        self.source
    }

    /// Bytes from the start of the text.
    pub fn offset(self) -> usize {
        self.offset
    }

    /// An error here.
    pub fn error(self, message: impl Into<String>) -> Error {
        Error::new(message)
            .in_file(&self.source.path)
            .at(Place::of(&self.source.text, self.offset))
    }

    /// Puts `error` here, unless it has a line of its own. A file that it names stays in the message.
    pub fn blame(self, error: Error) -> Error {
        match (error.place(), error.file()) {
            (Some(_), _) => error,
            (None, Some(file)) => self.error(format!("{}: {}", file.display(), error.message())),
            (None, None) => self.error(error.message()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn byte_order_marks_and_line_ends_change_nothing() {
        let windows = "\u{FEFF}é\r\nb\r\n";
        let little: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [windows.as_bytes(), &little, &big, "é\rb\r".as_bytes()] {
            assert_eq!(Source::decode("a", bytes).unwrap().text(), "é\nb\n");
        }
    }

    #[test]
    fn another_charset_is_refused_at_its_first_stray_byte() {
        let error = Source::decode("a", b"ok\ncaf\xE9").unwrap_err();
        assert!(
            error.to_string().starts_with("a:2:4: this is not UTF-8"),
            "{error}"
        );
    }
}
