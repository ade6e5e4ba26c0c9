//! A conversation with a choice. Enter or a click goes on, the arrows choose, and escape skips.

use tilewright::prelude::*;
use tilewright::{Dialogue, Script};

pub(crate) struct Talk {
    grass: Cel,
    tree: Cel,
    people: [Cel; 2],
    script: Script,
    pub(crate) dialogue: Dialogue,
    pub(crate) has_key: bool,
}

impl Game for Talk {
    fn update(&mut self, tick: &mut Tick) {
        if self.dialogue.is_over() && !tick.input.presses().is_empty() {
            self.dialogue = Dialogue::new(&self.script);
            return;
        }
        for signal in tick.talk(&mut self.dialogue) {
            self.has_key |= signal == "give key";
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let view = frame.view();
        let middle = view.center();
        frame.sprite(self.grass).over(view);
        for at in [(-112, -50), (-74, -62), (62, -66)] {
            frame.sprite(self.tree).at(middle + at.into());
        }
        for (&person, at) in self.people.iter().zip([(-40, -42), (-18, -42)]) {
            frame.sprite(person).at(middle + at.into());
        }
        if self.has_key {
            frame
                .text("Brass key ✓")
                .at((4, 2))
                .color(Color::hex(0x2E2238));
        }
        frame.draw(&self.dialogue);
    }
}

pub(crate) fn app() -> tilewright::Result<App> {
    Ok(App::new("Talk", assets!("examples/assets"))?.min_size(240, 135))
}

pub(crate) fn start(assets: &mut Setup) -> tilewright::Result<Talk> {
    let script = assets.script("ferry.script")?;
    Ok(Talk {
        grass: assets.cel("grass")?,
        tree: assets.cel("tree")?,
        people: [assets.cel("hero")?, assets.cel("ferryman")?],
        dialogue: Dialogue::new(&script),
        script,
        has_key: false,
    })
}

fn main() -> tilewright::Result {
    app()?.run(start)
}
