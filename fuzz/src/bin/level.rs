//! Text grids, prefabs and turtle programs. The first byte says which.

#![no_main]

use tilewright::Source;
use tilewright::level::{Grammar, Grid, Prefab, TurtleProgram, TurtleSettings};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((kind, Ok(source))) =
        (input.split_first()).map(|(kind, text)| (kind, Source::decode("a", text)))
    else {
        return;
    };
    let run = |grammar| TurtleProgram::parse(&source, grammar)?.run(&[('a', 3)].into());
    match kind {
        b'a' => _ = run(Grammar::A),
        b'b' => _ = run(Grammar::B),
        b'c' => _ = run(Grammar::C),
        b'g' => _ = Grid::parse(&source).map(|grid| grid.classic().to_string()),
        b'p' => _ = Prefab::parse(&source),
        b's' => _ = TurtleSettings::parse(&source),
        b't' => _ = Prefab::from_turtle(&source),
        _ => {}
    }
});
