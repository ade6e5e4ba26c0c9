//! A screen filled with panels of text. tilewright wraps and sets the words in every frame.

use super::Placed;
use super::contest::{self, Blits, Own};
use super::pixman::Pixman;
use super::sdl::{Mode, Sdl};
use std::collections::BTreeMap;
use tilewright::{
    Atlas, Color, Cpu, Draw, Font, Image, Key, NineSlice, Panel, Point, Rect, Result, Size,
    SpriteList, Text,
};

const WORDS: &str = "The ferry leaves at dawn, if the fog lifts and the heron lets go of the rope. \
    Bring 12 coins, a dry blanket, and whatever is left of Quill's famous onion jam. \
    Nobody has seen the far bank since Tuesday, but we are fairly sure that it is still there!";
const INK: Color = Color::hex(0xF2E8CF);
/// The room for one panel.
const PLOT: Size = Size::new(213, 90);

fn box_art() -> Result<Image> {
    let colors = [('o', 0x181A29), ('w', 0xC9D3E8), ('f', 0x243E6B)];
    let key = Key::from_iter(colors.map(|(name, rgb)| (name, Color::hex(rgb))));
    key.image(".oooooo.\nowwwwwwo\nowffffwo\nowffffwo\nowffffwo\nowffffwo\nowwwwwwo\n.oooooo.")
}

/// What the peers blit: each box whole, and each glyph in its colour.
fn blits(atlas: &Atlas, font: &Font, panels: &[Panel], size: Size) -> Result<Blits> {
    let picture = |view: Rect, item: &dyn Draw| {
        let mut list = SpriteList::new(view, Color::CLEAR);
        list.draw(item);
        Cpu::new().image(atlas, &list)
    };
    let first = panels[0].layout().bounds;
    let mut cels = vec![picture(
        first,
        tilewright::Sprite::new(panels[0].art()).over(first),
    )?];
    let mut glyphs = BTreeMap::new();
    for character in WORDS.chars().filter(|&character| character != ' ') {
        if let std::collections::btree_map::Entry::Vacant(entry) = glyphs.entry(character) {
            let image = picture(
                Size::square(32).into(),
                Text::new(font, character.to_string()).color(INK),
            )?;
            entry.insert(Placed {
                cel: cels.len(),
                at: image.ink().corner(),
            });
            cels.push(image.cropped(image.ink())?);
        }
    }
    let mut placed = Vec::new();
    for layout in panels.iter().map(Panel::layout) {
        placed.push(Placed {
            cel: 0,
            at: layout.bounds.corner(),
        });
        for (line, row) in layout.lines.iter().map(ToString::to_string).zip(0..) {
            for (offset, character) in line.char_indices() {
                let pen = layout.text_at
                    + Point::new(
                        font.width(&line[..offset]) as i32,
                        row * font.pitch() as i32,
                    );
                placed.extend(glyphs.get(&character).map(|glyph| Placed {
                    at: pen + glyph.at,
                    ..*glyph
                }));
            }
        }
    }
    Ok(Blits {
        size,
        cels,
        frames: vec![placed],
        clear: true,
    })
}

pub(super) fn run() -> Result {
    let mut atlas = Atlas::new();
    let (font, art) = (
        Font::builtin(&mut atlas)?,
        NineSlice::new(&mut atlas, &box_art()?, 2)?,
    );
    contest::print_head(
        &["Frame", "Panels", "Glyphs"],
        &["SDL2 blend", "SDL2 RLE", "pixman"],
    );
    for size in [Size::new(640, 360), Size::new(1920, 1080)] {
        let plots = Rect::new(0, 0, size.width / PLOT.width, size.height / PLOT.height);
        let panels = Vec::from_iter(plots.points().map(|plot| {
            let mut panel = Panel::new(art, &font, PLOT.width - 2, WORDS);
            panel
                .at((
                    plot.x * PLOT.width as i32 + 1,
                    plot.y * PLOT.height as i32 + 1,
                ))
                .color(INK);
            panel
        }));
        let blits = &blits(&atlas, &font, &panels, size)?;
        let mut own = Own::new(&atlas, size, |list, _| {
            panels.iter().for_each(|panel| list.draw(panel))
        });
        let scores = contest::hold(
            [
                &mut own,
                &mut Sdl::new(blits, Mode::Blend),
                &mut Sdl::new(blits, Mode::KeyWithRle),
                &mut Pixman::new(blits),
            ],
            1,
            0,
        )?;
        let glyphs = blits.frames[0].len() - panels.len();
        contest::print_row(&format!("{size} | {} | {glyphs}", panels.len()), &scores);
    }
    Ok(())
}
