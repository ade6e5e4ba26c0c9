//! Scene files, with their character art, colours, fonts, animations and items.

#![no_main]

use tilewright::Scene;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(scene) = Scene::load(&tilewright_fuzz::files("a.toml", input), "a.toml") {
        tilewright_fuzz::paint(scene.assets().atlas(), &scene);
    }
});
