//! Makes the rows of sprites that repeat, stretch or have their axes swapped.

use super::Frame;
use super::kernel::MAX_LANES;
use crate::atlas::Entry;
use crate::record::{Ramp, Record};
use std::ops::Range;
use tilewright_pixel::Color;

/// Scratch memory for one sprite at a time.
#[derive(Debug, Default)]
pub(super) struct Gatherer {
    /// For each column of a sprite, its pixel's distance from the start of the source row.
    columns: Vec<u32>,
    /// For each row that was asked for, the start of its source row.
    starts: Vec<u32>,
    row: Vec<Color>,
}

impl Gatherer {
    /// Starts on `rows` of `record`.
    pub(super) fn begin(
        &mut self,
        frame: Frame,
        record: &Record,
        entry: &Entry,
        rows: Range<usize>,
    ) {
        let [across, down] = Axis::pair(frame, record, entry);
        self.columns.clear();
        across.fill(&mut self.columns);
        self.starts.clear();
        self.starts.extend(rows.map(|y| down.pixel(y) as u32));
        let room = usize::from(record.size[0]) + MAX_LANES;
        if self.row.len() < room {
            self.row.resize(room, Color::CLEAR);
        }
    }

    /// Row `y` of those that were asked for, and how many rows from there look the same.
    #[inline(always)]
    pub(super) fn row(&mut self, cel: &[Color], width: usize, y: usize) -> (&[Color], usize) {
        let start = self.starts[y];
        let source = &cel[start as usize..];
        if let [column] = self.columns[..] {
            self.row[..width].fill(source[column as usize]);
        } else {
            for (pixel, &column) in self.row.iter_mut().zip(&self.columns) {
                *pixel = source[column as usize];
            }
            let mut filled = self.columns.len();
            while filled < width {
                let more = filled.min(width - filled);
                self.row.copy_within(..more, filled);
                filled += more;
            }
        }
        let same = self.starts[y..].iter().take_while(|&&other| other == start);
        (&self.row, same.count())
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
    fn pair(frame: Frame, record: &Record, entry: &Entry) -> [Self; 2] {
        let size = entry.cel.size();
        let mut sources = [
            (size.width as usize, 1),
            (size.height as usize, size.width as usize),
        ];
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
            ramp: ramps.map(|ramps| ramps[axis]),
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

    /// Lists the source pixels up to where they start to repeat.
    fn fill(&self, pixels: &mut Vec<u32>) {
        let period = if self.ramp.is_some() {
            self.shown
        } else {
            self.shown.min(self.source)
        };
        pixels.extend((0..period).map(|place| self.pixel(place) as u32));
    }
}
