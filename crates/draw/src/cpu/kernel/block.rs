//! Mixes a rectangle of pixels into a band.

use super::{Lanes, Scalar};
use tilewright_pixel::Color;

/// How a source pixel and the one under it make the result.
pub(crate) trait Mix: std::marker::Copy {
    fn mix<L: Lanes>(self, lanes: L, top: L::Words, under: L::Words) -> L::Words;
}

/// For a source with only opaque pixels.
#[derive(Clone, Copy)]
pub(crate) struct Copy;

/// For a source with only opaque and clear pixels.
#[derive(Clone, Copy)]
pub(crate) struct CutOut;

/// For any source.
#[derive(Clone, Copy)]
pub(crate) struct Blend;

/// Another mix, after a tint.
#[derive(Clone, Copy)]
pub(crate) struct Tinted<M>(pub(crate) Color, pub(crate) M);

impl Mix for Copy {
    #[inline(always)]
    fn mix<L: Lanes>(self, _: L, top: L::Words, _: L::Words) -> L::Words {
        top
    }
}

impl Mix for CutOut {
    #[inline(always)]
    fn mix<L: Lanes>(self, lanes: L, top: L::Words, under: L::Words) -> L::Words {
        lanes.cut_out(top, under)
    }
}

impl Mix for Blend {
    #[inline(always)]
    fn mix<L: Lanes>(self, lanes: L, top: L::Words, under: L::Words) -> L::Words {
        lanes.over(top, under)
    }
}

impl<M: Mix> Mix for Tinted<M> {
    #[inline(always)]
    fn mix<L: Lanes>(self, lanes: L, top: L::Words, under: L::Words) -> L::Words {
        self.1.mix(
            lanes,
            lanes.tinted(top, lanes.splat(bytemuck::cast(self.0))),
            under,
        )
    }
}

/// A rectangle of source pixels.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub(crate) source: &'a [Color],
    /// The leftmost source pixel of the first row painted.
    pub(crate) start: usize,
    /// From one source row to the next.
    pub(crate) stride: isize,
    pub(crate) mirrored: bool,
    pub(crate) width: usize,
    pub(crate) rows: usize,
    /// From one target row to the next.
    pub(crate) pitch: usize,
}

impl Block<'_> {
    /// Paints with its top left on the first pixel of `target`.
    #[inline(always)]
    pub(crate) fn paint<L: Lanes>(self, lanes: L, target: &mut [Color], mix: impl Mix) {
        // A row's last vector may reach past the block. Those pixels are stored back as they were,
        // but they must exist, and at the very end of a band they do not.
        let reach = (self.rows - 1) * self.pitch + self.width.next_multiple_of(L::COUNT);
        let rows = self.rows - usize::from(reach > target.len());
        let painted = if (Self { rows, ..self }).paint_if_room(lanes, target, mix) {
            rows
        } else {
            0
        };
        if painted < self.rows {
            let start = self
                .start
                .wrapping_add_signed(painted as isize * self.stride);
            Self {
                start,
                rows: self.rows - painted,
                ..self
            }
            .paint_by_pixels(&mut target[painted * self.pitch..], mix);
        }
    }

    /// Like [`Block::paint`], for a block 8 or 16 wide that is not mirrored and runs downwards.
    #[inline(always)]
    pub(crate) fn paint_narrow<L: Lanes>(self, lanes: L, target: &mut [Color], mix: impl Mix) {
        let (last, stride) = (self.rows - 1, self.stride.unsigned_abs());
        let width = if self.width == 8 { 8 } else { 16 };
        let from = self.source[self.start..self.start + last * stride + width]
            .as_ptr()
            .cast();
        let to = target[..last * self.pitch + width].as_mut_ptr().cast();
        let stride = stride as isize;
        // SAFETY: the rows are whole vectors, and both slices were cut to hold the last.
        unsafe {
            match width {
                8 => Self {
                    width: 8,
                    stride,
                    ..self
                }
                .rows::<L, false>(lanes, from, to, mix),
                _ => Self {
                    width: 16,
                    stride,
                    ..self
                }
                .rows::<L, false>(lanes, from, to, mix),
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn paint_by_pixels(self, target: &mut [Color], mix: impl Mix) {
        let painted = self.paint_if_room(Scalar, target, mix);
        debug_assert!(painted, "a block lies outside its band or its atlas");
    }

    #[inline(always)]
    fn paint_if_room<L: Lanes>(self, lanes: L, target: &mut [Color], mix: impl Mix) -> bool {
        let Some(last) = self.rows.checked_sub(1) else {
            return false;
        };
        let reach = self.width.next_multiple_of(L::COUNT);
        let first_row = self.start as isize
            - if self.mirrored {
                (reach - self.width) as isize
            } else {
                0
            };
        let last_row = first_row + last as isize * self.stride;
        if first_row.min(last_row) < 0
            || first_row.max(last_row) as usize + reach > self.source.len()
            || last * self.pitch + reach > target.len()
        {
            return false;
        }
        let (from, to) = (
            self.source.as_ptr().cast::<u32>().wrapping_add(self.start),
            target.as_mut_ptr().cast::<u32>(),
        );
        // SAFETY: every row reads and writes `reach` words, and the first and last rows were just checked.
        unsafe {
            match (self.mirrored, self.width) {
                (false, 16) => Self { width: 16, ..self }.rows::<L, false>(lanes, from, to, mix),
                (false, _) => self.rows::<L, false>(lanes, from, to, mix),
                (true, _) => self.rows::<L, true>(lanes, from, to, mix),
            }
        }
        true
    }

    /// # Safety
    /// Each row, rounded up to whole vectors, must lie inside the source and the target.
    #[inline(always)]
    unsafe fn rows<L: Lanes, const MIRRORED: bool>(
        self,
        lanes: L,
        mut from: *const u32,
        mut to: *mut u32,
        mix: impl Mix,
    ) {
        let whole = self.width / L::COUNT * L::COUNT;
        let tail = lanes.first(self.width - whole);
        for _ in 0..self.rows {
            // SAFETY: the caller's promise.
            unsafe {
                let mut x = 0;
                while x < whole {
                    let top = self.fetch::<L, MIRRORED>(lanes, from, x);
                    lanes.store(to.add(x), mix.mix(lanes, top, lanes.load(to.add(x))));
                    x += L::COUNT;
                }
                if whole < self.width {
                    let (top, under) = (
                        self.fetch::<L, MIRRORED>(lanes, from, whole),
                        lanes.load(to.add(whole)),
                    );
                    let mixed = lanes.and(mix.mix(lanes, top, under), tail);
                    lanes.store(to.add(whole), lanes.or(mixed, lanes.without(under, tail)));
                }
            }
            (from, to) = (
                from.wrapping_offset(self.stride),
                to.wrapping_add(self.pitch),
            );
        }
    }

    /// # Safety
    /// The vector that shows at column `x` of `row` must lie inside the source.
    #[inline(always)]
    unsafe fn fetch<L: Lanes, const MIRRORED: bool>(
        self,
        lanes: L,
        row: *const u32,
        x: usize,
    ) -> L::Words {
        // SAFETY: the caller's promise.
        unsafe {
            if MIRRORED {
                lanes.reverse(lanes.load(row.add(self.width - x).sub(L::COUNT)))
            } else {
                lanes.load(row.add(x))
            }
        }
    }
}
