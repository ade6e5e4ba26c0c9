//! Deals sprites to bands of rows.

use super::kept::Kept;
use super::piece::Piece;

use std::ops::Range;
use tilewright_pixel::Color;

/// The bytes of a band. With the art, it should stay in a core's own cache.
const BAND_BYTES: usize = 256 << 10;

/// Some rows of the frame, cut into bands.
#[derive(Debug, Default)]
pub(super) struct Bands {
    /// For each band and a spare one, the pieces that reach into it, from front to back.
    pieces: Vec<Kept<Piece>>,
    top: usize,
    /// A band has 2 to the power of this many rows.
    shift: u32,
}

impl Bands {
    /// Starts on `rows` of a frame that is `width` wide.
    pub(super) fn begin(&mut self, width: usize, rows: Range<usize>) {
        self.top = rows.start;
        self.shift = (BAND_BYTES / size_of::<Color>() / width)
            .clamp(16, 64)
            .ilog2();
        let count = rows.len().div_ceil(self.height()) + 1;
        if self.pieces.len() < count {
            self.pieces.resize_with(count, Kept::default);
        }
        self.pieces.iter_mut().for_each(Kept::clear);
    }

    /// The rows of each band but the last.
    pub(super) fn height(&self) -> usize {
        1 << self.shift
    }

    /// The pieces of each band from the top. Empty bands may follow.
    pub(super) fn pieces(&self) -> impl Iterator<Item = &[Piece]> {
        self.pieces.iter().map(Kept::as_slice)
    }

    /// Adds `pieces` behind those that came before.
    #[inline(never)]
    pub(super) fn deal(&mut self, pieces: &[Piece]) {
        let (top, shift, bands) = (self.top, self.shift, &mut self.pieces[..]);
        for &piece in pieces {
            let rows = piece.rows();
            let [first, last] = [rows.start, rows.end - 1].map(|y| (y - top) >> shift);
            bands[first].push_if(true, piece);
            bands[first + 1].push_if(last > first, piece);
            if last > first + 1 {
                bands[first + 2..=last]
                    .iter_mut()
                    .for_each(|band| band.push_if(true, piece));
            }
        }
    }
}
