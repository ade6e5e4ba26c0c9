//! Fetches the next band while this one is painted. Clearing a band waits on memory and painting it
//! does not, so the two then overlap.

use super::kernel::Lanes;
use super::paint::Band;
use tilewright_pixel::Color;

/// The bytes of a cache line.
const LINE: usize = 64;

/// A frame of up to so many bytes is still in the cache from the last time.
const CACHED: usize = 2 << 20;

/// A core waits for about so many lines at once, and asking for more would stall it.
const MOST_LINES: usize = 16;

pub(super) struct Lookahead {
    /// Never read, so it may be past the end of the frame.
    next: *const u8,
    lines_a_step: usize,
}

impl Lookahead {
    /// Spreads the band after `band` over one step for each piece.
    #[inline(always)]
    pub(super) fn after(band: &Band) -> Self {
        let is_cached = band.frame.width * band.frame.height <= CACHED / size_of::<Color>();
        let lines = if is_cached {
            0
        } else {
            size_of_val(band.pixels) / LINE
        };
        Self {
            next: band.pixels.as_ptr_range().end.cast(),
            lines_a_step: lines.div_ceil(band.pieces.len().max(1)).min(MOST_LINES),
        }
    }

    #[inline(always)]
    pub(super) fn step(&mut self, lanes: impl Lanes) {
        for _ in 0..self.lines_a_step {
            lanes.prefetch(self.next);
            self.next = self.next.wrapping_add(LINE);
        }
    }
}
