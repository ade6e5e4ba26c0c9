//! Pictures, palettes and sheets.

use super::{Case, Inputs, case, join, side};
use tilewright::{Color, Image, Random, Result};

pub const CASES: &[Case] = &[
    case("pixels of a PNG", 2_000_000, |inputs, count| {
        picture(inputs, count, "render a.png -o out.png")
    }),
    case("pixels", 1_000_000, |inputs, count| {
        picture(inputs, count, "contrast a.png")
    }),
    case("pixels", 4_000_000, |inputs, count| {
        picture(inputs, count, "palette --used a.png")
    }),
    case("pixels", 100_000, |inputs, count| {
        picture(inputs, count, "art a.png")
    }),
    case("pixels", 8_000_000, |_, count| {
        let side = side(count);
        Ok(format!(
            "testcard --window {side}x{side} --min 320x180 -o out.png"
        ))
    }),
    case("pixels of a template", 4_000_000, |_, count| {
        let tile = side(count / 48);
        Ok(format!(
            "tileset template --layout godot --tile {tile} -o out.png"
        ))
    }),
    case("crops of one sheet", 4_000, |inputs, count| {
        let across = side(count);
        inputs.write("a.png", noise(16 * across)?.to_png()?)?;
        let art = |n| {
            let (x, y) = (n % across * 16, n / across * 16);
            format!("[art.a{n}]\nimage = 'a.png'\ncrop = [{x}, {y}, 16, 16]\n")
        };
        inputs.write("a.toml", format!("size = [8, 8]\n{}", join(count, art)))?;
        Ok("hash a.toml".into())
    }),
    case("frames of a GIF", 500, |inputs, count| {
        inputs.write("a.png", noise(256)?.to_png()?)?;
        let cels = join(count, |n| format!("{},", n % 16));
        let art = "size = [64, 64]\nart.a = { image = 'a.png', cell = [64, 64] }\ndraw = [{ animation = 'a' }]";
        inputs.write(
            "a.toml",
            format!("{art}\nanimation.a = {{ art = 'a', cels = [{cels}] }}"),
        )?;
        Ok("render a.toml -o out.gif".into())
    }),
];

/// A square of sixteen colours at random.
pub fn noise(side: usize) -> Result<Image> {
    let mut random = Random::new(1);
    Image::from_fn((side as u32, side as u32), |_| {
        Color::hex((random.next_seed() % 16) as u32 * 0x0F0B07)
    })
}

fn picture(inputs: &Inputs, pixels: usize, arguments: &str) -> Result<String> {
    inputs.write("a.png", noise(side(pixels))?.to_png()?)?;
    Ok(arguments.into())
}
