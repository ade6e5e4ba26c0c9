//! Code in the manual is quoted from files that tests run, or is written to a file and then used.

use crate::page::Page;
use tilewright_rig::root;

/// A block after `<!-- from PATH -->` is made of that file's lines, in order. A comment that ends in `...` marks a gap.
#[test]
fn every_quoted_source_is_in_its_file() {
    let mut quotes = 0;
    for page in Page::all() {
        for block in &page.blocks {
            let Some(path) = block.noted("from") else {
                continue;
            };
            let source = std::fs::read_to_string(root().join(path)).unwrap();
            let mut lines = source.lines();
            for line in block.text.lines().filter(|line| !line.ends_with(" ...")) {
                let is_there = lines.any(|known| known.trim_start() == line.trim_start());
                assert!(is_there, "{:?} quotes what {path} lacks: {line}", page.path);
            }
            quotes += 1;
        }
    }
    assert!(quotes > 0);
}

#[test]
fn no_block_escapes_the_tests() {
    for Page { path, blocks, .. } in Page::all() {
        for block in blocks.iter().filter(|block| block.noted("from").is_none()) {
            let is_tested = match block.language.as_str() {
                "sh" | "console" => true,
                "toml" => block.text.parse::<toml::Table>().is_ok(),
                "rust" => block.noted("write").is_some() && path.ends_with("first-game.md"),
                "" | "text" => !block.text.starts_with("$ "),
                _ => false,
            };
            assert!(is_tested, "{path:?} has an untested block:\n{}", block.text);
        }
    }
}
