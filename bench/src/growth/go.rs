//! Go records and pages of diagrams.

use super::{Case, Inputs, case, join};
use tilewright::{Random, Result};

pub const CASES: &[Case] = &[
    case("moves", 99_000, |inputs, count| {
        record(inputs, &game(count), "--format json")
    }),
    case("moves as a GIF", 60, |inputs, count| {
        record(inputs, &game(count), "-o out.gif")
    }),
    case("moves as figures", 2_000, |inputs, count| {
        record(inputs, &game(count), "--figures 10 --format json")
    }),
    case("variations", 45_000, |inputs, count| {
        let forks = "(;B[aa](;W[bb])".repeat(count) + &")".repeat(count);
        record(inputs, &format!("(;SZ[19]{forks})"), "--list")
    }),
    case("games in a file", 1_000, |inputs, count| {
        record(inputs, &game(200).repeat(count), "--all --format json")
    }),
    case("games with errors in a file", 10_000, |inputs, count| {
        record(
            inputs,
            &"(;SZ[99];B[aa])".repeat(count),
            "--all --format json",
        )
    }),
    case("files in a folder", 1_000, |inputs, count| {
        let game = game(200);
        (0..count).try_for_each(|n| inputs.write(&format!("{n}.sgf"), &game))?;
        Ok("go . --format json".into())
    }),
    case("diagrams on a page", 3_000, |inputs, count| {
        let sensei = "Text.\n$$B\n$$ -------\n$$ | X O 1\n$$ | . , 2\n\n";
        let wikipedia = "{{Go board 2x2|b|w|b1|w2}}\n";
        let page = [sensei, wikipedia].concat().repeat(count / 2);
        record(inputs, &page, "--all --format json")
    }),
    case("pixels", 4_000_000, |inputs, count| {
        record(
            inputs,
            &game(200),
            &format!("-o out.png --width {}", super::side(count)),
        )
    }),
];

/// Moves at random, so that a long game has many on stones, which warn.
fn game(moves: usize) -> String {
    let mut random = Random::new(1);
    let mut letter = || char::from(b'a' + (random.next_seed() % 19) as u8);
    let node = |n| format!(";{}[{}{}]", ["B", "W"][n % 2], letter(), letter());
    format!("(;SZ[19]{})\n", join(moves, node))
}

fn record(inputs: &Inputs, text: &str, options: &str) -> Result<String> {
    inputs.write("a.sgf", text)?;
    Ok(format!("go a.sgf {options}"))
}
