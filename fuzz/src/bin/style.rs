//! Go styles, each used for a small picture.

#![no_main]

use std::sync::LazyLock;
use tilewright::go::{Diagram, Moment, Record, Style};
use tilewright::{Source, Warnings};

static DIAGRAM: LazyLock<Diagram> = LazyLock::new(|| {
    let source = Source::new("a", "(;SZ[3];B[aa];W[bb]TR[aa]LB[ab:x]DD[ba]AR[ac:cc])");
    let warnings = &mut Warnings::default();
    let game = Record::parse(source, warnings).and_then(|record| record.game(0, 0, warnings));
    game.unwrap().figure(2, Moment::End).unwrap().diagram
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(style) = Style::load(&tilewright_fuzz::files("a.toml", input), "a.toml") {
        _ = style.svg(&DIAGRAM, None);
        _ = style.image(&DIAGRAM, Some(64));
    }
});
