//! What a band keeps of a sprite.

use crate::tile::Tile;
use std::ops::Range;

/// Rows of a sprite, packed so that they move in two steps. A [`Tile`] needs nothing else to be
/// painted, which matters in a long list: its record has left the cache by then.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Piece {
    /// From the top: 32 bits of index, and 16 each of the bottom and top rows in the frame.
    place: u64,
    /// The default one stands for none.
    patch: Patch,
}

/// What a [`Piece`] shows.
pub(super) enum Content {
    /// Columns of a tile, which start at this pixel of the atlas.
    Tile(usize, Patch),
    /// The record of this index.
    Record(usize),
}

impl Piece {
    /// `rows` of the frame, of the record at `index`.
    #[inline(always)]
    pub(super) fn of_record(index: usize, rows: Range<usize>) -> Self {
        Self {
            place: (index as u64) << 32 | (rows.end as u64) << 16 | rows.start as u64,
            patch: Patch::default(),
        }
    }

    /// `rows` of the frame, of `tile` with its top left at `x` and `y`.
    #[inline(always)]
    pub(super) fn of_tile(tile: &Tile, [x, y]: [usize; 2], rows: Range<usize>) -> Self {
        let source = tile.source as usize + (rows.start - y) * tile.patch.stride();
        Self {
            patch: Patch(tile.patch.0 + x as u64),
            ..Self::of_record(source, rows)
        }
    }

    #[inline(always)]
    pub(super) fn rows(self) -> Range<usize> {
        usize::from(self.place as u16)..usize::from((self.place >> 16) as u16)
    }

    #[inline(always)]
    pub(super) fn content(self) -> Content {
        let index = (self.place >> 32) as usize;
        match self.patch.0 {
            0 => Content::Record(index),
            _ => Content::Tile(index, self.patch),
        }
    }
}

/// The columns of a [`Tile`] that are painted.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Patch(u64);

impl Patch {
    pub(crate) fn new(x: usize, stride: usize, wide: bool, opaque: bool) -> Self {
        Self(x as u64 | (stride as u64) << 16 | u64::from(wide) << 24 | u64::from(opaque) << 25)
    }

    /// The leftmost of them, in the frame.
    #[inline(always)]
    pub(super) fn x(self) -> usize {
        usize::from(self.0 as u16)
    }

    /// From one row to the next, in the atlas.
    #[inline(always)]
    pub(super) fn stride(self) -> usize {
        usize::from((self.0 >> 16) as u8)
    }

    /// Whether they are 16 and not 8.
    #[inline(always)]
    pub(super) fn is_wide(self) -> bool {
        self.0 >> 24 & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_opaque(self) -> bool {
        self.0 >> 25 & 1 == 1
    }
}
