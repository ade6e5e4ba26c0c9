//! A checkerboard of level pixels, which shows any uneven scaling at a glance.
//!
//! A click, touch or pen marks its level pixel in red, green or blue. The arrows move a yellow one,
//! and escape quits.

use tilewright::prelude::*;
use tilewright::{Folder, Image, PointerKind};

struct Testcard {
    checks: Cel,
    marks: Vec<Sprite>,
    walked: Point,
}

impl Game for Testcard {
    fn update(&mut self, tick: &mut Tick) {
        if let Some(at) = tick.pointer().filter(|_| tick.input.pressed(Button::Click)) {
            let color = match tick.input.pointer_kind() {
                PointerKind::Touch => 0x00FF00,
                PointerKind::Pen => 0x0000FF,
                _ => 0xFF0000,
            };
            self.marks
                .push(Sprite::rect(Rect::at(at, (1, 1)), Color::hex(color)));
        }
        self.walked += tick.input.direction();
        if tick.input.pressed("cancel") {
            tick.quit();
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let view = frame.view();
        frame.sprite(self.checks).over(view);
        self.marks.iter().for_each(|mark| frame.draw(mark));
        if self.walked != Point::ZERO {
            frame.rect(Rect::at(self.walked, (1, 1)), Color::hex(0xFFFF00));
        }
    }
}

fn main() -> tilewright::Result {
    App::new("Testcard", Folder::empty())?
        .min_size(64, 36)
        .run(|setup| {
            let checks = Image::from_fn((2, 2), |p| {
                if p.x == p.y {
                    Color::WHITE
                } else {
                    Color::BLACK
                }
            })?;
            Ok(Testcard {
                checks: setup.atlas_mut().add(&checks)?,
                marks: Vec::new(),
                walked: Point::ZERO,
            })
        })
}
