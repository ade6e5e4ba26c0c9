//! Sprites at random places over an opaque background.

use super::Placed;
use super::contest::{self, Blits, Contender, Own};
use super::pixman::Pixman;
use super::sdl::{Mode, Sdl};
use crate::timing::{self, shown};
use tilewright::{Atlas, Cel, Error, Image, Point, Random, Rect, Result, Size, SpriteList};

const SMALL: Size = Size::new(640, 360);
const LARGE: Size = Size::new(1920, 1080);
const WORKLOADS: [(Size, usize); 4] = [
    (SMALL, 2_000),
    (SMALL, 100_000),
    (LARGE, 10_000),
    (LARGE, 100_000),
];

/// The peers round each blend in their own ways, and the errors of several layers add up.
const ROUNDING: u8 = 8;

/// One frame of sprites, for the peers and for tilewright.
pub(super) struct Scatter {
    blits: Blits,
    atlas: Atlas,
    cels: Vec<Cel>,
}

impl Scatter {
    /// Each is at any place at which part of its cel is in the frame.
    pub(super) fn new(pictures: &[Image], size: Size, count: usize) -> Result<Self> {
        let (mut random, mut atlas, cell) = (Random::new(1), Atlas::new(), pictures[0].size());
        let corner = Point::new(1 - cell.width as i32, 1 - cell.height as i32);
        let places = Rect::at(
            corner,
            (size.width + cell.width - 1, size.height + cell.height - 1),
        );
        let placed = |_| Placed {
            cel: random.below(pictures.len() as u32) as usize,
            at: random.point(places),
        };
        let frames = vec![(0..count).map(placed).collect()];
        let cels = pictures
            .iter()
            .map(|cel| atlas.add(cel))
            .collect::<Result<_>>()?;
        Ok(Self {
            blits: Blits {
                size,
                cels: pictures.to_vec(),
                frames,
                clear: true,
            },
            atlas,
            cels,
        })
    }

    pub(super) fn own(&self) -> Own<'_, impl FnMut(&mut SpriteList, usize)> {
        let (cels, frames) = (&self.cels[..], &self.blits.frames[..]);
        Own::new(&self.atlas, self.blits.size, move |list, number| {
            for sprite in &frames[number] {
                list.sprite(cels[sprite.cel]).at(sprite.at);
            }
        })
    }
}

pub(super) fn cut_outs(cels: &[Image]) -> Result {
    println!(
        "| Frame | Sprites | SDL2 blend | pixman | SDL2 RLE | SDL2 RLE, tuned | tilewright | Ratio to RLE | To tuned |"
    );
    println!("|---|{}", "--:|".repeat(8));
    for (size, count) in WORKLOADS {
        let scatter = Scatter::new(cels, size, count)?;
        let blits = &scatter.blits;
        let [own, blend, pixman, rle, tuned] = contest::hold(
            [
                &mut scatter.own(),
                &mut Sdl::new(blits, Mode::Blend),
                &mut Pixman::new(blits),
                &mut Sdl::new(blits, Mode::KeyWithRle).with_fill_rect(),
                &mut Sdl::new(blits, Mode::KeyWithRle),
            ],
            1,
            0,
        )?
        .map(|score| score.ms);
        let times = [blend, pixman, rle, tuned, own].map(shown).join(" | ");
        println!(
            "| {size} | {count} | {times} | **{:.1}** | **{:.1}** |",
            rle / own,
            tuned / own
        );
    }
    Ok(())
}

pub(super) fn translucent(cels: &[Image]) -> Result {
    let fade = |cel: &Image| {
        Image::from_fn(cel.size(), |point| match cel.get(point) {
            clear if clear.a == 0 => clear,
            color => color.with_alpha(96 + ((point.x + point.y) * 5 % 150) as u8),
        })
    };
    let cels: Vec<Image> = cels.iter().map(fade).collect::<Result<_>>()?;
    contest::print_head(&["Frame", "Sprites"], &["SDL2 blend", "SDL2 RLE", "pixman"]);
    let mut most = [0; 4];
    for (size, count) in [WORKLOADS[0], WORKLOADS[2], WORKLOADS[3]] {
        let scatter = Scatter::new(&cels, size, count)?;
        let blits = &scatter.blits;
        let scores = contest::hold(
            [
                &mut scatter.own(),
                &mut Sdl::new(blits, Mode::Blend),
                &mut Sdl::new(blits, Mode::BlendWithRle),
                &mut Pixman::new(blits),
            ],
            1,
            ROUNDING,
        )?;
        contest::print_row(&format!("{size} | {count}"), &scores);
        most = std::array::from_fn(|index| scores[index].difference.max(most[index]));
    }
    let [_, blend, rle, pixman] = most;
    println!("\nA channel differs from tilewright's by at most {blend}, {rle} and {pixman}.");
    Ok(())
}

pub(super) fn threads(cels: &[Image]) -> Result {
    println!("| Frame | Sprites | Making the list | One thread | Two | Ratio | With the list |");
    println!("|---|{}", "--:|".repeat(6));
    for (size, count) in [(Size::new(320, 180), 500)].into_iter().chain(WORKLOADS) {
        let scatter = Scatter::new(cels, size, count)?;
        let mut both = [scatter.own(), scatter.own()];
        both[1].cpu = tilewright::Cpu::new().with_threads(2);
        both.iter_mut().for_each(|own| own.draw(0));
        if both[0].frame != both[1].frame {
            return Err(Error::new(format!(
                "at {size}, two threads draw other pixels than one"
            )));
        }
        let ms = timing::medians(5, |index| match index {
            0 => both[0].make_list(0),
            1 | 2 => both[index - 1].draw_list(),
            _ => both[index - 3].draw(0),
        });
        let times = [ms[0], ms[1], ms[2]].map(shown).join(" | ");
        println!(
            "| {size} | {count} | {times} | **{:.2}** | {:.2} |",
            ms[1] / ms[2],
            ms[3] / ms[4]
        );
    }
    Ok(())
}
