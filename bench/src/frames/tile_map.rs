//! A Tiled map of three layers that scrolls.

use super::contest::{self, Blits, Own};
use super::pixman::Pixman;
use super::sdl::{Mode, Sdl};
use super::{Placed, is_opaque};
use std::path::Path;
use tilewright::level::tiled::Map;
use tilewright::{Atlas, Error, Files, Image, Point, Random, Rect, Result, Size, Warnings};

const SIDE: u32 = 256;
const FRAMES: usize = 32;

/// For each cell, row by row, the cel that it shows.
struct Layer(Vec<Option<usize>>);

/// Opaque ground, cut-outs on half of it, and more on an eighth.
fn layers(cels: &[Image]) -> Result<[Layer; 3]> {
    let (ground, things): (Vec<usize>, Vec<usize>) =
        (0..cels.len()).partition(|&cel| is_opaque(&cels[cel]));
    if ground.is_empty() || things.is_empty() {
        return Err(Error::new("a map needs opaque tiles and cut-outs"));
    }
    let mut random = Random::new(1);
    Ok(
        [(&ground, 1), (&things, 2), (&things, 8)].map(|(choice, rarity)| {
            let cell = |_| {
                random
                    .one_in(rarity)
                    .then(|| random.pick(choice).copied())
                    .flatten()
            };
            Layer((0..SIDE * SIDE).map(cell).collect())
        }),
    )
}

fn tmx(layers: &[Layer], Size { width, height }: Size) -> String {
    let layer = |layer: &Layer| {
        let gids = Vec::from_iter(
            layer
                .0
                .iter()
                .map(|cel| cel.map_or(0, |cel| cel + 1).to_string()),
        );
        format!(
            r#"<layer width="{SIDE}" height="{SIDE}"><data encoding="csv">{}</data></layer>"#,
            gids.join(",")
        )
    };
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="{width}" tileheight="{height}">
<tileset firstgid="1" name="sheet" tilewidth="{width}" tileheight="{height}"><image source="sheet.png"/></tileset>{}</map>"#,
        String::from_iter(layers.iter().map(layer))
    )
}

/// The pixel of the map at the top left of frame `number`.
fn corner(number: usize) -> Point {
    Point::new(3, 2) * number as i32
}

fn in_view(layers: &[Layer], cell: Size, view: Rect) -> Vec<Placed> {
    let tiles = layers.iter().flat_map(|layer| layer.0.iter().zip(0..));
    let placed = tiles.filter_map(|(&cel, index)| {
        let at = Point::new(
            (index % SIDE * cell.width) as i32,
            (index / SIDE * cell.height) as i32,
        );
        let shows = !Rect::at(at, cell).intersection(view).is_empty();
        cel.filter(|_| shows).map(|cel| Placed {
            cel,
            at: at - view.corner(),
        })
    });
    placed.collect()
}

pub(super) fn run(sheet: &Path, cels: &[Image]) -> Result {
    let (layers, cell, folder) = (layers(cels)?, cels[0].size(), tempfile::tempdir()?);
    let path = folder.path().join("map.tmx");
    std::fs::write(&path, tmx(&layers, cell))?;
    std::fs::copy(sheet, path.with_file_name("sheet.png"))?;
    let mut atlas = Atlas::new();
    let map = Map::load(&Files::disk(), &path, &mut atlas, &mut Warnings::default())?;
    contest::print_head(&["Frame", "Tiles"], &["SDL2 blend", "SDL2 RLE", "pixman"]);
    for size in [Size::new(640, 360), Size::new(1920, 1080)] {
        let frames = Vec::from_iter(
            (0..FRAMES).map(|number| in_view(&layers, cell, Rect::at(corner(number), size))),
        );
        let blits = &Blits {
            size,
            cels: cels.to_vec(),
            frames,
            clear: false,
        };
        let mut own = Own::new(&atlas, size, |list, number| {
            list.look_from(corner(number));
            list.draw(&map);
        });
        let scores = contest::hold(
            [
                &mut own,
                &mut Sdl::new(blits, Mode::Blend),
                &mut Sdl::new(blits, Mode::KeyWithRle),
                &mut Pixman::new(blits),
            ],
            FRAMES,
            0,
        )?;
        contest::print_row(&format!("{size} | {}", blits.frames[1].len()), &scores);
    }
    Ok(())
}
