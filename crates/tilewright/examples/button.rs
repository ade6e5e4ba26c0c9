//! A nine-slice button that grows with its label and keeps to the bottom of the view.

use tilewright::Art;
use tilewright::prelude::*;

#[derive(Default)]
struct Counter {
    /// Resting, hovered and pressed.
    looks: Vec<Art>,
    look: usize,
    label: String,
    rect: Rect,
    clicks: u32,
}

impl Game for Counter {
    fn update(&mut self, tick: &mut Tick) {
        let over = tick.pointer().is_some_and(|at| self.rect.contains(at));
        let down = over && tick.input.held(Button::Click) || tick.input.held("confirm");
        if over && tick.input.released(Button::Click) || tick.input.released("confirm") {
            self.clicks += 1;
        }
        self.look = if down { 2 } else { usize::from(over) };
        self.label = format!("Knock{}", ", knock".repeat(self.clicks as usize % 4));
        let size = (tick.assets.builtin_font().width(&self.label) + 14, 20);
        self.rect = tick.view().shrunk(8).anchor(Edge::Bottom, size);
    }

    fn draw(&self, frame: &mut Frame) {
        let label = self.rect.corner() + Point::new(7, if self.look == 2 { 4 } else { 3 });
        frame.sprite(self.looks[self.look]).over(self.rect);
        frame
            .text(&self.label)
            .at(label)
            .color(Color::hex(0x4F2F38));
        frame.text(format!("Clicks: {}", self.clicks)).at((8, 6));
    }
}

fn main() -> tilewright::Result {
    App::new("Button", assets!("examples/assets"))?
        .min_size(160, 90)
        .min_terminal_size(80, 40)
        .background(Color::hex(0x33608F))
        .run(|assets| {
            Ok(Counter {
                looks: assets.sheet("button")?.to_vec(),
                ..Counter::default()
            })
        })
}
