//! Shows that contenders draw the same, and times them.

use super::{BACKGROUND, Placed};
use crate::timing;
use tilewright::{Atlas, Color, Cpu, Error, Image, Result, SpriteList};

/// Something that draws the frames of a workload.
pub(super) trait Contender {
    /// Draws frame `number`, with nothing kept from the one before.
    fn draw(&mut self, number: usize);
    /// The last frame.
    fn pixels(&self) -> Vec<Color>;
}

/// What the peers draw. They are given the pictures and places ready made.
pub(super) struct Blits {
    pub(super) size: tilewright::Size,
    pub(super) cels: Vec<Image>,
    pub(super) frames: Vec<Vec<Placed>>,
    /// Whether the pictures leave some background to be cleared.
    pub(super) clear: bool,
}

/// tilewright on one thread. Its time includes making the list.
pub(super) struct Own<'a, F> {
    atlas: &'a Atlas,
    make: F,
    pub(super) list: SpriteList,
    pub(super) cpu: Cpu,
    pub(super) frame: Image,
}

impl<'a, F: FnMut(&mut SpriteList, usize)> Own<'a, F> {
    pub(super) fn new(atlas: &'a Atlas, size: tilewright::Size, make: F) -> Self {
        let (list, cpu) = (
            SpriteList::new(size, BACKGROUND),
            Cpu::new().with_threads(1),
        );
        Self {
            atlas,
            make,
            list,
            cpu,
            frame: Image::default(),
        }
    }

    pub(super) fn make_list(&mut self, number: usize) {
        self.list.begin(self.list.view().size(), BACKGROUND);
        (self.make)(&mut self.list, number);
    }

    pub(super) fn draw_list(&mut self) {
        let drawn = self.cpu.render(self.atlas, &self.list, &mut self.frame);
        drawn.expect("no workload is over a limit");
    }
}

impl<F: FnMut(&mut SpriteList, usize)> Contender for Own<'_, F> {
    fn draw(&mut self, number: usize) {
        self.make_list(number);
        self.draw_list();
    }

    fn pixels(&self) -> Vec<Color> {
        self.frame.pixels().to_vec()
    }
}

/// How one contender did.
#[derive(Clone, Copy)]
pub(super) struct Score {
    pub(super) ms: f64,
    /// The most by which a channel differs from the first contender's.
    pub(super) difference: u8,
}

/// Times the contenders on `frames` in turn. It fails if one differs from the first by over `tolerance`.
pub(super) fn hold<const N: usize>(
    mut contenders: [&mut dyn Contender; N],
    frames: usize,
    tolerance: u8,
) -> Result<[Score; N]> {
    let mut differences = [0; N];
    for number in 0..frames {
        let pictures = contenders.each_mut().map(|contender| {
            contender.draw(number);
            contender.pixels()
        });
        for (index, picture) in pictures.iter().enumerate() {
            let pairs = picture.iter().zip(&pictures[0]);
            let gap = pairs.map(|(a, b)| {
                a.r.abs_diff(b.r)
                    .max(a.g.abs_diff(b.g))
                    .max(a.b.abs_diff(b.b))
            });
            differences[index] = gap.fold(differences[index], u8::max);
            if differences[index] > tolerance || picture.len() != pictures[0].len() {
                return Err(Error::new(format!(
                    "in frame {number}, contender {} differs from the first by {}",
                    index + 1,
                    differences[index]
                )));
            }
        }
    }
    let mut drawn = [0; N];
    let ms = timing::medians(N, |index| {
        contenders[index].draw(drawn[index] % frames);
        drawn[index] += 1;
    });
    Ok(std::array::from_fn(|index| Score {
        ms: ms[index],
        difference: differences[index],
    }))
}

/// The head of a table whose rows come from [`print_row`].
pub(super) fn print_head(labels: &[&str], peers: &[&str]) {
    println!(
        "| {} | {} | tilewright | Ratio to the best |",
        labels.join(" | "),
        peers.join(" | ")
    );
    println!("|---|{}", "--:|".repeat(labels.len() + peers.len() + 1));
}

/// tilewright's score comes first.
pub(super) fn print_row(labels: &str, scores: &[Score]) {
    let [own, peers @ ..] = scores else { return };
    let best = peers
        .iter()
        .map(|peer| peer.ms)
        .fold(f64::INFINITY, f64::min);
    let times = Vec::from_iter(
        peers
            .iter()
            .chain([own])
            .map(|score| timing::shown(score.ms)),
    );
    println!(
        "| {labels} | {} | **{:.1}** |",
        times.join(" | "),
        best / own.ms
    );
}
