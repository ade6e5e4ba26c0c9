//! Autotile tables, each used for a small level, written and read back.

#![no_main]

use tilewright::level::{Table, TileMap, Tileset};
use tilewright::{Atlas, Source};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (files, mut atlas) = (tilewright_fuzz::files("a.toml", input), Atlas::new());
    let Ok(table) = Table::load(&files, "a.toml") else {
        return;
    };
    if let Ok(tileset) = Tileset::new(&mut atlas, &table) {
        let map = TileMap::new(&tileset, "###.\n#.+#\n##$ ".parse().unwrap(), 1);
        tilewright_fuzz::paint(&atlas, &map.view());
    }
    let text = table.to_toml("b.png");
    let files = tilewright::Files::memory([("b.png", table.sheet().to_png().unwrap())]);
    let back = Table::parse(&files, &Source::new("back", &text)).expect(&text);
    assert_eq!(back.to_toml("b.png"), text);
});
