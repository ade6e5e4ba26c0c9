//! Makes the rows of sprites that repeat, stretch or have their axes swapped.

use super::Frame;
use super::kernel::{Block, MAX_LANES};
use crate::atlas::Entry;
use crate::record::{Ramp, Record};
use std::ops::Range;
use tilewright_pixel::Color;

/// Rows no wider than this are all gathered before any is painted.
const NARROW: usize = 64;

/// Scratch memory for one sprite at a time.
#[derive(Debug, Default)]
pub(super) struct Gatherer {
    /// For each column of a sprite, its pixel's distance from the start of the source row.
    columns: Vec<u32>,
    pixels: Vec<Color>,
}

/// Some rows of one sprite.
pub(super) struct Gathering<'a> {
    scratch: &'a mut Gatherer,
    cel: &'a [Color],
    across: Axis,
    down: Axis,
    /// Counted in the record.
    rows: Range<usize>,
    /// How many rows the scratch memory holds, if the rest repeat them.
    held: Option<usize>,
    pitch: usize,
}

impl Gatherer {
    /// Starts on `rows` of `record`.
    pub(super) fn begin<'a>(
        &'a mut self,
        frame: &Frame<'a>,
        record: &Record,
        entry: &Entry,
        rows: Range<usize>,
    ) -> Gathering<'a> {
        let [across, down] = Axis::pair(frame, record, entry);
        self.columns.clear();
        if !across.is_straight() {
            self.columns
                .extend((0..across.period()).map(|x| across.pixel(x) as u32));
        }
        let (period, width) = (down.period(), across.shown);
        let held = (period < rows.len() || width <= NARROW && down.ramp.is_none())
            .then(|| period.min(rows.len()));
        let room = held.unwrap_or(1) * width + MAX_LANES;
        if self.pixels.len() < room {
            self.pixels.resize(room, Color::CLEAR);
        }
        let cel = &frame.atlas.pool()[entry.start as usize..];
        let mut gathering = Gathering {
            scratch: self,
            cel,
            across,
            down,
            rows,
            held,
            pitch: frame.width,
        };
        for y in 0..held.unwrap_or(0) {
            gathering.gather(y, y * width);
        }
        gathering
    }
}

impl Gathering<'_> {
    /// The rows from `y` of those that were asked for: as many as can be painted at once.
    pub(super) fn block(&mut self, y: usize) -> Block<'_> {
        let (width, rest) = (self.across.shown, self.rows.start + y..self.rows.end);
        let (stride, rows) = match self.held {
            Some(1) => (0, rest.len()),
            Some(held) => (width as isize, held.min(rest.len())),
            None => {
                self.gather(y, 0);
                let start = self.down.pixel(rest.start);
                (
                    0,
                    1 + rest
                        .skip(1)
                        .take_while(|&y| self.down.pixel(y) == start)
                        .count(),
                )
            }
        };
        Block {
            source: &self.scratch.pixels,
            start: 0,
            stride,
            mirrored: false,
            width,
            rows,
            pitch: self.pitch,
        }
    }

    /// Puts row `y` of those that were asked for at `place` in the scratch memory.
    fn gather(&mut self, y: usize, place: usize) {
        let source = &self.cel[self.down.pixel(self.rows.start + y)..];
        let row = &mut self.scratch.pixels[place..][..self.across.shown];
        let mut filled = self.across.period();
        if self.across.source == 1 {
            return row.fill(source[0]);
        } else if self.across.is_straight() {
            let (before, after) =
                source[..self.across.source].split_at(self.across.offset % self.across.source);
            let (first, second) = row[..filled].split_at_mut(after.len().min(filled));
            first.copy_from_slice(&after[..first.len()]);
            second.copy_from_slice(&before[..second.len()]);
        } else {
            for (pixel, &column) in row.iter_mut().zip(&self.scratch.columns) {
                *pixel = source[column as usize];
            }
        }
        while filled < row.len() {
            let more = filled.min(row.len() - filled);
            row.copy_within(..more, filled);
            filled += more;
        }
    }
}

/// How a record's columns, or its rows, map to its cel.
struct Axis {
    shown: usize,
    source: usize,
    /// From one source pixel to the next along this axis.
    step: usize,
    mirrored: bool,
    offset: usize,
    ramp: Option<Ramp>,
}

impl Axis {
    fn pair(frame: &Frame, record: &Record, entry: &Entry) -> [Self; 2] {
        let [width, height] = entry.period.map(usize::from);
        let mut sources = [(width, 1), (height, entry.cel.size().width as usize)];
        if record.has(Record::SWAP) {
            sources.reverse();
        }
        let ramps = record
            .has(Record::STRETCH)
            .then(|| record.ramps(frame.ramps));
        [0, 1].map(|axis| Self {
            shown: record.size[axis].into(),
            source: sources[axis].0,
            step: sources[axis].1,
            mirrored: record.has([Record::FLIP_X, Record::FLIP_Y][axis]),
            offset: record.source[axis].into(),
            ramp: ramps
                .map(|ramps| ramps[axis])
                .filter(|_| sources[axis].0 > 1),
        })
    }

    /// This axis's share of the index of the source pixel that shows at `place`.
    #[inline]
    fn pixel(&self, place: usize) -> usize {
        let place = if self.mirrored {
            self.shown - 1 - place
        } else {
            place
        };
        self.step
            * match self.ramp {
                // The bound matters only for a cel that came from another atlas.
                Some(ramp) => ramp.at(place, self.source).min(self.source - 1),
                None if place + self.offset < self.source => place + self.offset,
                None => (place + self.offset) % self.source,
            }
    }

    /// How many places show before they start to repeat.
    fn period(&self) -> usize {
        if self.ramp.is_some() {
            self.shown
        } else {
            self.shown.min(self.source)
        }
    }

    /// Whether it shows neighbours in the atlas as they lie.
    fn is_straight(&self) -> bool {
        self.step == 1 && !self.mirrored && self.ramp.is_none()
    }
}
