//! Shares a frame's rows among threads.

use super::worker::{Share, Worker};
use super::{Frame, Instructions};
use std::sync::{Mutex, PoisonError, RwLock};
use tilewright_pixel::Color;

/// Waking a thread takes as long as painting about this many pixels.
const PIXELS_FOR_A_THREAD: u64 = 700_000;

/// Every share looks through all records, and one record takes as long as this many pixels.
const PIXELS_FOR_A_RECORD: u64 = 6;

/// How a frame is cut up.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) threads: usize,
    shares: usize,
}

impl Plan {
    /// For `records` whose painting takes as long as `pixels`, on at most `most` threads.
    pub(super) fn new(pixels: u64, records: usize, most: usize) -> Self {
        let threads = match (most as u64).min(pixels / PIXELS_FOR_A_THREAD) as usize {
            0 | 1 => 1,
            wanted => wanted.min(rayon::current_num_threads()),
        };
        // Spare shares let a thread that is early take more. They may cost a tenth of the work.
        let affordable = (pixels / 10 / (PIXELS_FOR_A_RECORD * records.max(1) as u64)) as usize;
        Self {
            threads,
            shares: threads * (affordable / threads).clamp(1, 4),
        }
    }

    /// Draws with a worker for each thread. The calling thread is one of them.
    pub(super) fn run(
        self,
        instructions: Instructions,
        frame: Frame,
        workers: &mut [Worker],
        pixels: &mut [Color],
    ) {
        let rows = (pixels.len() / frame.width).div_ceil(self.shares);
        let shares = Mutex::new(Vec::from_iter(
            pixels.chunks_mut(rows * frame.width).map(Some),
        ));
        // A thread starts on the same rows in every frame, as they may still be in its cache.
        let next = |thread: usize| {
            let mut shares = shares.lock().unwrap_or_else(PoisonError::into_inner);
            let (each, count) = (self.shares / self.threads, shares.len());
            let own = (thread * each..(thread + 1) * each).filter(|&index| index < count);
            own.chain((0..count).rev())
                .find_map(|index| Some((index, shares[index].take()?)))
        };
        let busy = RwLock::new(());
        let work = &|thread: usize, worker: &mut Worker| {
            let _busy = busy.read();
            while let Some((index, pixels)) = next(thread) {
                Share {
                    frame,
                    worker,
                    top: index * rows,
                    pixels,
                }
                .draw(instructions);
            }
        };
        let (own, others) = workers[..self.threads].split_at_mut(1);
        rayon::in_place_scope(|scope| {
            for (worker, thread) in others.iter_mut().zip(1..) {
                scope.spawn(move |_| work(thread, worker));
            }
            work(0, &mut own[0]);
            // The end of the scope would sleep, and waking takes longer than the others have left.
            while busy.try_write().is_err() {
                std::thread::yield_now();
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_frame_stays_on_one_thread_and_a_large_one_takes_what_it_may() {
        let threads = |pixels, most| Plan::new(pixels, 2000, most).threads;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build();
        pool.unwrap().install(|| {
            assert_eq!(threads(640 * 360 * 4, 4), 1);
            assert_eq!(
                [1, 3, 9].map(|most| threads(1920 * 1080 * 4, most)),
                [1, 3, 4]
            );
        });
    }
}
