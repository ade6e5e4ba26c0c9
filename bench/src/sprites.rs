//! Cut-outs at random places over an opaque background, each frame drawn afresh.

use crate::pixman::Pixman;
use crate::sdl::{Mode, Sdl};
use crate::timing;
use std::path::PathBuf;
use tilewright::{Atlas, Cel, Cells, Color, Cpu, Error, Image, Point, Result, Size, SpriteList};

pub const BACKGROUND: Color = Color::hex(0x3D5A4C);

const WORKLOADS: [(Size, usize); 4] = [
    (Size::new(640, 360), 2_000),
    (Size::new(640, 360), 100_000),
    (Size::new(1920, 1080), 10_000),
    (Size::new(1920, 1080), 100_000),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// A sheet of cut-outs
    sheet: PathBuf,
    /// The size of a cel
    #[arg(long, default_value = "16x16")]
    cell: Size,
    /// The first cel to use
    #[arg(long, default_value_t = 0)]
    first: usize,
    /// The last cel to use [default: the sheet's last]
    #[arg(long)]
    last: Option<usize>,
}

/// One sprite of a workload.
#[derive(Clone, Copy)]
pub struct Placed {
    pub cel: usize,
    pub at: Point,
}

/// Something that draws the workloads.
pub trait Contender {
    /// Clears its frame and draws `sprites` in order.
    fn draw(&mut self, sprites: &[Placed]);
    /// The frame.
    fn pixels(&self) -> Vec<Color>;
}

struct Tilewright {
    atlas: Atlas,
    cels: Vec<Cel>,
    list: SpriteList,
    cpu: Cpu,
    frame: Image,
}

impl Tilewright {
    fn new(cels: &[Image], size: Size, threads: usize) -> Result<Self> {
        let mut atlas = Atlas::new();
        let cels = cels
            .iter()
            .map(|cel| atlas.add(cel))
            .collect::<Result<_>>()?;
        Ok(Self {
            atlas,
            cels,
            list: SpriteList::default(),
            cpu: Cpu::new().with_threads(threads),
            frame: Image::new(size, BACKGROUND)?,
        })
    }
}

impl Contender for Tilewright {
    fn draw(&mut self, sprites: &[Placed]) {
        self.list.begin(self.frame.size(), BACKGROUND);
        for sprite in sprites {
            self.list.sprite(self.cels[sprite.cel]).at(sprite.at);
        }
        self.cpu
            .render(&self.atlas, &self.list, &mut self.frame)
            .expect("the frame has this size already");
    }

    fn pixels(&self) -> Vec<Color> {
        self.frame.pixels().to_vec()
    }
}

/// Any place at which at least one pixel of the cel is in the frame.
fn scatter(count: usize, cels: usize, cell: Size, frame: Size) -> Vec<Placed> {
    let mut state = 1_u64;
    let mut below = |limit: u32| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (((state >> 32) * u64::from(limit)) >> 32) as i32
    };
    let (reach, overhang) = (
        Size::new(frame.width + cell.width - 1, frame.height + cell.height - 1),
        Point::new(cell.width as i32 - 1, cell.height as i32 - 1),
    );
    (0..count)
        .map(|_| Placed {
            cel: below(cels as u32) as usize,
            at: Point::new(below(reach.width), below(reach.height)) - overhang,
        })
        .collect()
}

impl Arguments {
    pub fn run(self) -> Result {
        let sheet = Image::open(&self.sheet)?;
        let cells = Cells::new(self.cell)
            .rects(sheet.size())?
            .take(self.last.map_or(usize::MAX, |last| last + 1))
            .skip(self.first);
        let cels: Vec<Image> = cells.map(|cell| sheet.cropped(cell)).collect::<Result<_>>()?;
        if cels.is_empty()
            || cels
                .iter()
                .flat_map(Image::pixels)
                .any(|pixel| pixel.a != 0 && pixel.a != 255)
        {
            return Err(Error::new(
                "a colour key needs at least one cel, and every pixel opaque or clear",
            )
            .in_file(&self.sheet));
        }
        println!(
            "{} cels of {}, {} instructions, milliseconds a frame\n",
            cels.len(),
            self.cell,
            Cpu::new().instructions()
        );
        println!(
            "| Frame | Sprites | SDL2 blend | pixman | SDL2 RLE | tilewright | Ratio to RLE | Two threads |"
        );
        println!("|---|--:|--:|--:|--:|--:|--:|--:|");
        for (size, count) in WORKLOADS {
            let sprites = scatter(count, cels.len(), self.cell, size);
            let mut contenders: [Box<dyn Contender>; 5] = [
                Box::new(Sdl::new(&cels, size, Mode::Blend)),
                Box::new(Pixman::new(&cels, size)),
                Box::new(Sdl::new(&cels, size, Mode::KeyWithRle)),
                Box::new(Tilewright::new(&cels, size, 1)?),
                Box::new(Tilewright::new(&cels, size, 2)?),
            ];
            contenders
                .iter_mut()
                .for_each(|contender| contender.draw(&sprites));
            if let Some(odd) = contenders
                .iter()
                .position(|contender| contender.pixels() != contenders[0].pixels())
            {
                return Err(Error::new(format!(
                    "at {size}, the pixels of contender {} differ from the first's",
                    odd + 1
                )));
            }
            let ms = timing::medians(contenders.len(), |index| contenders[index].draw(&sprites));
            println!(
                "| {size} | {count} | {:.2} | {:.2} | {:.2} | {:.2} | **{:.1}** | {:.2} |",
                ms[0],
                ms[1],
                ms[2],
                ms[3],
                ms[2] / ms[3],
                ms[4]
            );
        }
        println!("\nEvery contender gave the same pixels in every workload.");
        Ok(())
    }
}

/// A pixel as the C peers hold it.
pub fn argb(color: Color) -> u32 {
    u32::from_be_bytes([color.a, color.r, color.g, color.b])
}
