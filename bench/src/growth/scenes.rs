//! Scenes, scripts and fonts.

use super::{Case, Inputs, case, join, side};
use tilewright::Result;

pub const CASES: &[Case] = &[
    case("sprites, at equal density", 20_000, sprites),
    case("sprites", 20_000, |inputs, count| {
        sprites(inputs, count).map(|_| "bench a.toml --frames 5 --threads 1".into())
    }),
    case("arts", 10_000, |inputs, count| {
        let art = |n| format!("[art.a{n}]\npixels = 'o.o'\n[[draw]]\nsprite = 'a{n}'\n");
        inputs.write("a.toml", head(64) + &join(count, art))?;
        Ok("hash a.toml".into())
    }),
    case("included files", 2_000, |inputs, count| {
        for n in 0..count {
            inputs.write(&format!("{n}.toml"), format!("[art.a{n}]\npixels = '. '"))?;
        }
        let names = join(count, |n| format!("'{n}.toml',"));
        inputs.write("a.toml", format!("size = [8, 8]\ninclude = [{names}]"))?;
        Ok("hash a.toml".into())
    }),
    case("words of one text", 30_000, |inputs, count| {
        let (side, text) = (side(count * 450), words(count));
        let item = format!("[[draw]]\nwidth = {side}\ntext = '{text}'");
        inputs.write("a.toml", head(side) + &item)?;
        Ok("render a.toml -o out.png".into())
    }),
    case("panels", 3_000, |inputs, count| {
        panels(inputs, count).map(|()| "layout a.toml".into())
    }),
    case("panels", 1_000, |inputs, count| {
        panels(inputs, count).map(|()| "check a.toml".into())
    }),
    case("warnings in a scene", 10_000, |inputs, count| {
        let item = |n| format!("[art.a{n}]\npixels = 'o'\n[[draw]]\ntext = '語'\n");
        inputs.write("a.toml", head(64) + &join(count, item))?;
        Ok("check a.toml".into())
    }),
    case("pages of a script", 10_000, |inputs, count| {
        inputs.write("assets.toml", format!("{ART}{DIALOGUE}"))?;
        inputs.write("a.script", script(count))?;
        Ok("check a.script".into())
    }),
    case("scripts and pictures in a folder", 300, |inputs, count| {
        inputs.write("assets.toml", format!("{ART}{DIALOGUE}"))?;
        let picture = super::art::noise(32)?.to_png()?;
        for n in 0..count {
            inputs.write(&format!("{n}.script"), script(5))?;
            inputs.write(&format!("{n}.png"), &picture)?;
        }
        Ok("check .".into())
    }),
    case("files with errors", 3_000, |inputs, count| {
        (0..count).try_for_each(|n| inputs.write(&format!("{n}.toml"), "sise = [8, 8]"))?;
        Ok("check .".into())
    }),
    case("glyphs of a BDF font", 20_000, |inputs, count| {
        let rows = "7EA5\n".repeat(16);
        let glyph = |n| {
            let code = 0x10000 + n;
            format!(
                "STARTCHAR c\nENCODING {code}\nDWIDTH 16 0\nBBX 16 16 0 0\nBITMAP\n{rows}ENDCHAR\n"
            )
        };
        inputs.write(
            "a.bdf",
            format!(
                "STARTFONT 2.1\nFONT_ASCENT 16\n{}ENDFONT\n",
                join(count, glyph)
            ),
        )?;
        inputs.write("a.toml", "size = [8, 8]\nfont.a.file = 'a.bdf'")?;
        Ok("hash a.toml".into())
    }),
    case("ticks of a replay", 20_000, |inputs, count| {
        let keys = ["left", "up", "right", "down"];
        let taps = join(count / 10, |n| {
            format!("{} tap {}\n", 10 * n + 10, keys[n % 4])
        });
        inputs.write("a.replay", format!("tilewright replay 1\n{taps}"))?;
        Ok("play delve --replay a.replay --record out.replay --hash".into())
    }),
    case("ticks as a GIF", 200, |_, count| {
        Ok(format!("play solitaire --frames {count} -o out.gif"))
    }),
];

const ART: &str =
    "[key]\no = '#181A29'\nf = '#243E6B'\n[art.box]\nnine = 1\npixels = \".o.\\nofo\\n.o.\"\n";
const DIALOGUE: &str = "[dialogue.talk]\npanel = 'box'\nwidth = 200\n";

fn head(side: usize) -> String {
    format!("size = [{side}, {side}]\nbackground = '#6B5A3E'\n{ART}")
}

fn words(count: usize) -> String {
    let words = [
        "the ", "ferry ", "is ", "running ", "again ", "since ", "noon ",
    ];
    join(count, |n| words[n * n % 11 % 7].into())
}

fn sprites(inputs: &Inputs, count: usize) -> Result<String> {
    let side = side(count * 400);
    let item = |n| {
        let (x, y) = (n * 7919 % side, n * 104_729 / 7 % side);
        format!("[[draw]]\nsprite = 'ball'\nat = [{x}, {y}]\nsize = [16, 16]\nsort = 'bottom'\n")
    };
    let art = "[art.ball]\npixels = \".of\\nfo.\"\n";
    inputs.write("a.toml", head(side) + art + &join(count, item))?;
    Ok("render a.toml -o out.png".into())
}

fn panels(inputs: &Inputs, count: usize) -> Result {
    let (across, text) = (side(count), words(6));
    let item = |n| {
        let (x, y) = (n % across * 64, n / across * 64);
        format!("[[draw]]\npanel = 'box'\nat = [{x}, {y}]\nwidth = 64\ntext = '{text}'\n")
    };
    inputs.write("a.toml", head(across * 64) + &join(count, item))
}

fn script(pages: usize) -> String {
    let text = words(12);
    let page = |n| format!("-> p{n}\n== p{n}\nMira: {text}\n* Yes.\n* No. -> end\n");
    format!(
        "tilewright script 1\n@speaker Mira\nHello.\n{}",
        join(pages, page)
    )
}
