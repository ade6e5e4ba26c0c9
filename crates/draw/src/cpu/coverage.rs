//! Keeps track of the pixels that nearer sprites hide.

use super::kernel::{Fresh, Lanes, Stencil, TILE};
use crate::Atlas;
use crate::atlas::Opacity;
use crate::record::Record;
use std::ops::Range;

/// A bit for each pixel of some rows of the frame, set once an opaque pixel covers it.
///
/// It is cut into strips of 16 columns, each with one number a row, so 16 by 16 pixels are one
/// vector. A covered border of 16 pixels takes what overhangs; two strips share the rows of theirs.
#[derive(Debug, Default)]
pub(super) struct Coverage {
    bits: Vec<u16>,
    /// The frame's first row that it has.
    top: usize,
    /// From one strip to the next.
    pitch: usize,
    /// All numbers before this one are full.
    open: usize,
}

impl Coverage {
    /// Starts on `rows` of a frame that is `width` wide.
    pub(super) fn begin(&mut self, width: usize, rows: Range<usize>) {
        (self.top, self.pitch, self.open) = (rows.start, TILE + rows.len(), 0);
        self.bits.clear();
        self.bits
            .resize((width.div_ceil(TILE) + 2) * self.pitch + TILE, u16::MAX);
        let strips = self.bits.chunks_exact_mut(self.pitch).skip(1);
        for (strip, x) in strips.zip((0..width).step_by(TILE)) {
            strip[TILE..].fill((u32::MAX << TILE.min(width - x)) as u16);
        }
    }

    /// Whether every pixel is covered.
    #[inline(always)]
    pub(super) fn is_full(&mut self) -> bool {
        let rest = self.bits[self.open..].iter();
        self.open += rest.take_while(|&&bits| bits == u16::MAX).count();
        self.open == self.bits.len()
    }

    /// Whether every pixel in `rows` of the frame is covered.
    pub(super) fn covers(&self, rows: Range<usize>) -> bool {
        let rows = TILE + rows.start - self.top..TILE + rows.end - self.top;
        let common = |strip: &[u16]| {
            strip[rows.clone()]
                .iter()
                .fold(u16::MAX, |all, bits| all & bits)
        };
        self.bits
            .chunks_exact(self.pitch)
            .all(|strip| common(strip) == u16::MAX)
    }

    #[inline(always)]
    pub(super) fn strips(&mut self) -> Strips<'_> {
        Strips {
            bits: &mut self.bits,
            top: self.top,
            pitch: self.pitch,
        }
    }
}

/// A [`Coverage`] in a form that a loop can keep in registers.
pub(super) struct Strips<'a> {
    bits: &'a mut [u16],
    top: usize,
    pitch: usize,
}

impl Strips<'_> {
    /// Adds a tile that reaches into the rows, with its top left at `x` and `y` of the frame.
    #[inline(always)]
    pub(super) fn add_tile<L: Lanes>(
        &mut self,
        lanes: L,
        bits: &[u16; TILE],
        [x, y]: [usize; 2],
    ) -> Fresh {
        self.lay(
            lanes,
            Stencil {
                bits,
                rows: TILE,
                columns: u16::MAX,
                hides: true,
            },
            x + TILE,
            y,
        )
    }

    /// Adds `rows` of the frame of any record, 16 at a time, and tells `show` which of them add something.
    #[inline(always)]
    pub(super) fn add_record<L: Lanes>(
        &mut self,
        lanes: L,
        atlas: &Atlas,
        record: &Record,
        rows: Range<usize>,
        mut show: impl FnMut(Range<usize>),
    ) {
        let Some(entry) = atlas.entries().get(record.cel as usize) else {
            return;
        };
        let ([x, y], width) = (record.at.map(usize::from), usize::from(record.size[0]));
        let (solid, size) = (record.tint.a == 255, entry.cel.size());
        // Any other sprite is tested as its whole rectangle.
        let outline = entry
            .outline
            .filter(|_| solid && !record.has(Record::FLIP_Y) && record.is_block(entry));
        let hides = outline.is_some() || solid && entry.cel.opacity == Opacity::Opaque;
        let [left, skipped] = record.source.map(usize::from);
        let left = match outline {
            None => 0,
            Some(_) if record.has(Record::FLIP_X) => {
                (size.width.next_multiple_of(TILE as u32) + size.width) as usize - left - width
            }
            Some(_) => left,
        };
        for top in rows.clone().step_by(TILE) {
            let mut fresh = Fresh::NONE;
            for strip in left / TILE..(left + width).div_ceil(TILE) {
                let edge = strip * TILE;
                let (from, to) = (left.saturating_sub(edge), TILE.min(left + width - edge));
                let row = strip * size.height as usize + skipped + top - y;
                let stencil = Stencil {
                    bits: outline.map_or(&[u16::MAX; TILE], |outline| {
                        atlas.outlines.tile(outline, row)
                    }),
                    rows: TILE.min(rows.end - top),
                    columns: ((1_u32 << to) - (1 << from)) as u16,
                    hides,
                };
                fresh = fresh.or(self.lay(lanes, stencil, x + TILE + edge - left, top));
            }
            if fresh.any() {
                show(fresh.rows(top));
            }
        }
    }

    /// `x` counts from the left of the border, and `y` from the top of the frame.
    #[inline(always)]
    fn lay<L: Lanes>(&mut self, lanes: L, stencil: Stencil, x: usize, y: usize) -> Fresh {
        let first = x / TILE * self.pitch + TILE + y - self.top;
        stencil.cover(
            lanes,
            &mut self.bits[first..],
            self.pitch,
            (x % TILE) as u32,
        )
    }
}
