//! Draws one run of the frame's rows.

use super::bands::Bands;
use super::coverage::Coverage;
use super::gather::Gatherer;
use super::kept::Kept;
use super::paint::Band;
use super::piece::Piece;
use super::sieve::{self, Cull, Sieve};
use super::{Frame, Instructions};
use tilewright_pixel::Color;

/// Records pass each stage this many at a time, so that they stay in the nearest cache.
const BATCH: usize = 256;

/// What one thread keeps from frame to frame.
#[derive(Debug, Default)]
pub(super) struct Worker {
    selected: Kept<u32>,
    pieces: Kept<Piece>,
    coverage: Coverage,
    bands: Bands,
    gatherer: Gatherer,
}

/// Rows of a frame, and the thread that took them.
pub(super) struct Share<'a> {
    pub(super) frame: Frame<'a>,
    pub(super) worker: &'a mut Worker,
    pub(super) top: usize,
    pub(super) pixels: &'a mut [Color],
}

impl Share<'_> {
    pub(super) fn draw(self, instructions: Instructions) {
        let Self {
            frame,
            worker,
            top,
            pixels,
        } = self;
        let rows = top..top + pixels.len() / frame.width;
        worker.bands.begin(frame.width, rows.clone());
        if frame.crowded {
            worker.coverage.begin(frame.width, rows.clone());
        }
        let mut end = frame.records.len();
        while end > 0 && !(frame.crowded && worker.coverage.is_full()) {
            let start = end.saturating_sub(BATCH);
            sieve::select(frame, start..end, &rows, &mut worker.selected);
            worker.pieces.clear();
            let sieve = Sieve {
                frame,
                rows: rows.clone(),
                selected: worker.selected.as_slice(),
                pieces: &mut worker.pieces,
            };
            match frame.crowded {
                true => instructions.run(Cull(sieve, &mut worker.coverage)),
                false => sieve.pass_all(),
            }
            worker.bands.deal(worker.pieces.as_slice());
            end = start;
        }

        let height = worker.bands.height();
        let bands = pixels
            .chunks_mut(height * frame.width)
            .zip(worker.bands.pieces());
        for ((pixels, pieces), top) in bands.zip(rows.clone().step_by(height)) {
            let rows = top..rows.end.min(top + height);
            let covered = frame.crowded && worker.coverage.covers(rows.clone());
            instructions.run(Band {
                frame,
                rows,
                pixels,
                pieces,
                covered,
                gatherer: &mut worker.gatherer,
            });
        }
    }
}
